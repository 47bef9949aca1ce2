"""What a student's code says for and against each mistake. It is read as text, and never run.

A sign of a mistake only strengthens a match of the numbers, so it can be loose. To rule a mistake
out, the code must lack everything that it could have been written with.
"""

import re
import sys
from collections.abc import Iterable
from functools import cached_property

from nntui.diagnosis.mistakes import ALL_FORMS, FIRST_FEATURES, NO_MISTAKES, Mistake, Stack

LONGEST_LINE = 400  # beyond it lies pasted data, on which patterns would be slow
LIBRARIES = {"numpy", "scipy", "sklearn", "pandas", "matplotlib", "seaborn", "tqdm", "IPython"}
_STRING_OR_COMMENT = re.compile(r"""(?s:\"\"\".*?\"\"\"|'''.*?''')|("[^"\n]*"|'[^'\n]*')|#.*""")
_LOADS = r"loadtxt|genfromtxt|read_csv|read_table|open\("
_ARGUMENTS = r"(?:[^()]|\([^()]*\))"  # one character of them, or an inner bracket
_SCORE = r"(?:score|alpha|conf|cs)"

# The patterns see the code in lower case, without spaces.
SIGNS = {
    "strict_rank": rf"{_SCORE}[\w\[\]:-]*[<>](?!=)\w*{_SCORE}|side=.left",
    "a_over_0_is_0": r"if\w*(?:same|\bs|den)\w*==0(?:\.0)?:\n?(?:return|[\w\[\]]+=)0(?:\.0)?$"
    r"|/\w+if\w+(?:!=|>)0else0|posinf=0",
    "duplicates_skipped": r"(?:dist\w*|\bd\w?)(?:\[\w+\])?(?:>|!=)0(?![.\d])|array_equal"
    r"|\[\w+==0\]=(?:np\.inf|float)",
    "divided_by_n": r"(?:rank|count)\w*(?:\+1\))?/(?:n|n_train|len\(\w*train\w*\))\)?$",
    "inverted_ratio": r"same\w*/\(?\w*(?:diff|other)|\bs/d\b",
    "square_of_sum": rf"sum\((?!{_ARGUMENTS}*\*){_ARGUMENTS}*\)\*\*2",
    "ranked_among_test_set": rf"(?:test_?{_SCORE}s|{_SCORE}s_?test)(?:\[:,\w+\])?[<>]",
    "index_as_label": r"for(?:label|lab|l|c|y|cls)\w*in(?:range\(|[(\[]0,1\b)",
    "label_as_index": r"(?:\[\w+,|\]\[)(?:int\()?(?:y_?te|true|y\[)",
    "largest_p_dropped": r"sum\(.*\)-(?:np\.)?max\(|sum\(.*\)-\w+\.max\(|sort.*:-1\]",
    "sum_over_twice_tests": r"/\(2\*|/\(.*\*2\)",
    "share_below_epsilon": r"p\w*(?:\[.*\])?\)?<=?(?:0?\.05|eps)",
    "header_row": rf"read_csv\((?!{_ARGUMENTS}*(?:header=none|names=))|skip_?(?:rows|header)=1",
    "last_feature_dropped": r",0?:(?:33|-2)\]|range\((?:0,)?33\)",
    "integer_dtype": rf"(?:loadtxt|genfromtxt)\((?!{_ARGUMENTS}*usecols=[(\[]?-?\d+[,)\]])"
    rf"{_ARGUMENTS}*dtype=.?(?:p\.)?int",
    "tested_on_training_set": r"\((x\w*),y\w*,\1[,)]|[(,](\w+(?:\[[^\]]*\])?),\2,",
    "compared_with_training_labels": r"pred[\w\[\]]*[!=]=\w*y_?tr|y_?tr[\w\[\]]*[!=]=\w*pred",
    "accuracy_as_error": r"err\w*=(?:np\.)?mean\(\w+==",
}
NEEDS = {
    "strict_rank": r"[<>](?!=)|sort|rankdata|\.rank|bisect|less|greater|\.[lg]t\(|-.*[<>]=|else",
    "square_of_sum": r"\*\*|square|pow|abs|sqrt|\b(\w+)\*\1\b|norm\(.*sum",
    "duplicates_skipped": r"[=<>]0|[=<>]\.?\d|0[=<>!]|e-\d|eps|tol|zero\(|equal|close|all\(|any\("
    r"|unique\((?!y)|set\((?!y)|remove|mask|if\w+:|filter|[=!]=\w*x|x[\w\[\]]*[=!]=",
    "largest_p_dropped": r"max|sort|partition|largest|pred|best|[<>]",
    "largest_false_p_only": r"max|sort|partition|largest|best|>",
    "share_below_epsilon": r"\.05|5e-0?2|\.95|/100|/20|eps|signif|level",
    "header_row": r"read_csv\((?!.*header=none)|read_table|skip|names=true|\[1:|\(1,|next\(|pop\("
    r"|readline\(|dictreader|del(?!im)|drop|continue|350",
    "last_feature_dropped": r"\b3[23]\b|-2\b|-1\)|drop|pop\(|del(?!im)|usecols(?s:.*):-1"
    r"|:-1(?s:.*):-1|:34(?s:.*):-1",
    "integer_dtype": r"dtype|astype|round|floor|trunc|rint\b(?<!print)|(?<!pr)int[\d(,)]|%1",
}
_COUNT = r"(?:,[0:]?:|\[0?:(?=\d+\]for)|usecols=(?:\w+[.(])*a?range\((?:0,)?)(\d{1,2})[\])]"
_LOOPED = r"for(\w+)inrange\((?:0,)?(\d{1,2})\)(?::\n.*)\[\1\]-.*\[\1\]"
_LISTED = r"usecols=[(\[]0,(?:\d+,)*?(\d{1,2})(?:,34|,-1)?[)\]]"
# Any way to take some of the features: the count may be in a variable, or be another data set's.
_SOME_FEATURES = (
    r"usecols=(?!.*3[45])|[\[,]\d*:[a-z]|\.shape\[1\]|[\[,]\d*:(?!3[45])\d+\]|\[0,1\b|\[\["
    r"|\[(\w+)\]-.*\[\1\]|zip\(|,(\w+)\]-.*,\2\]"
)


class Evidence:
    """With no code, as for a row of a table, it says nothing either way."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._lines = lines

    @cached_property
    def _source(self) -> str:
        text = "\n".join(line[:LONGEST_LINE] for line in self._lines)
        return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", text)

    @cached_property
    def _code(self) -> str:
        return re.sub(r"[ \t]", "", self._source.lower())

    def _has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._code, re.MULTILINE))

    @cached_property
    def supported(self) -> Stack:
        if not self._code:
            return NO_MISTAKES
        shown = {id for id, sign in SIGNS.items() if self._has(sign)}
        counts = [*map(int, re.findall(_COUNT, self._code))]
        counts += [int(last) + 1 for last in re.findall(_LISTED, self._code)]
        counts += [int(count) for _, count in re.findall(_LOOPED, self._code)]
        firsts = {FIRST_FEATURES[count] for count in counts if count in FIRST_FEATURES}
        return frozenset(each for each in ALL_FORMS if each.id in shown) | firsts

    @cached_property
    def contradicted(self) -> Stack:
        if not self._is_whole():
            return NO_MISTAKES
        lacking = {id for id, need in NEEDS.items() if not self._has(need)}
        found: set[Mistake] = {each for each in ALL_FORMS if each.id in lacking}
        if not self._has(_SOME_FEATURES):
            found |= {*FIRST_FEATURES.values()}
        return frozenset(found) - self.supported

    def _is_whole(self) -> bool:
        """Whether the loading and the method are here, and not in a file that we have not seen."""
        imported = re.findall(r"(?m)^[ \t]*(?:from|import)[ \t]+(\w+)", self._source)
        return (
            {*imported} <= LIBRARIES | sys.stdlib_module_names
            and not self._has(r"^%(?:run|load)|exec\(")
            and self._has(_LOADS)
            and self._has(r"^(?:def|for)")
        )

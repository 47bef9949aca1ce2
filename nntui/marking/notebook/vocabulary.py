"""The words by which students say what a number is, in prose, in output and in names."""

import re
from functools import lru_cache
from typing import NamedTuple

ERROR, ACCURACY, FALSE_P, OTHER = "error", "accuracy", "false p", "other"
RESULTS = (ERROR, ACCURACY, FALSE_P)
# Results of another experiment than the assignment's, and the word for the assignment's own.
CHANGED, VALIDITY, STANDARD = "changed", "validity", "standard"
_RESCALED = r"(?:re)?scal(?:e[dr]?|ing)|(?:normali|standardi)[sz]\w+"
_WRONG = r"err(?:or)?s?|errorrate|mis-?classif\w*|incorrect\w*|wrong\w*|mistakes?"
_NEIGHBOURS = r"k?-?nn|(?:nearest[ -]?)?neighbou?rs?"
_WHOLE = r"\d{1,3}(?![\d%]|[.,]\d| ?/ ?\d)"

# (kind, value, pattern). At any place in a text, the first that matches wins.
_WORDS = (
    ("dataset", "iris", r"iris\w*"),
    ("dataset", "ionosphere", r"ion|iono\w*|i[ion]{1,4}s?[ph]{2}\w*"),
    ("dataset", OTHER, r"usps|mnist|wine|breast|diabetes"),
    ("k", "", rf"(?:k|n neighbou?rs)(?: value)? ?(?:==?|:|is|of|equal to|-)? ?{_WHOLE}"),
    ("k", "", rf"(?:\d{{1,3}}|one|three|five)[ -]?(?:{_NEIGHBOURS})|k?nn ?{_WHOLE}"),
    ("library", "yes", r"sk|sk-?learn\w*|scikit(?:[ -]learn)?|k ?neighbors ?classifier"),
    ("library", "yes", r"library|built[ -]?in"),
    ("library", "no", r"my|mine|own|our|ours|custom|scratch"),
    ("variant", STANDARD, rf"(?:un|non-?|(?:no|not|without|before) (?:\w+ )?)(?:{_RESCALED})"),
    ("variant", CHANGED, rf"{_RESCALED}|pca|manhattan|cosine|chebyshev|weighted|smoothed"),
    ("variant", CHANGED, r"inductive|icp|(?:over|across) (?:\w+ ){1,2}(?:splits|seeds|runs|folds)"),
    ("variant", CHANGED, r"(?:an)?(?:other|alternative) (?:\w+ )?(?:measure|distance|metric)s?"),
    ("quantity", FALSE_P, r"(?:avg|average|mean)?false[ -]*p(?:[ -]?val\w*|s|v)?|afp\w*|fpv?"),
    ("quantity", FALSE_P, r"p[ -]?values? (?:of|for|over) (?:the |all )?(?:false|wrong|incorrect)"),
    (
        "veto",
        OTHER,
        r"train(?:ing)? (?:set )?(?:err\w*|acc\w*|score)|(?:standard|std) (?:err|dev)\w*",
    ),
    ("veto", OTHER, rf"(?:number|no\.?|num|count|n) (?:of )?(?:\w+ )?(?:{_WRONG}|correct\w*)"),
    (
        "veto",
        OTHER,
        r"(?:run ?)?time|elapsed|duration|(?:non-?)?conformity scores?|difference|interval",
    ),
    ("veto", OTHER, r"m(?:in|ax)imum|(?:small|larg|low|high)est|sq(?:uared)?|sum"),
    ("veto", OTHER, r"(?:sample|class|label|fold) -?\d+(?![.,]\d)|per[ -]class"),
    ("veto", OTHER, r"p[ -]?values?(?=:? ?\[)"),
    ("veto", OTHER, r"would|should|guess\w*|baseline|chance|marks|worth|your|et al"),
    ("validity", OTHER, r"epsilon|eps|ε|alpha|significance|validity|coverage|cross[ -]val\w*"),
    ("quantity", ERROR, rf"{_WRONG}|1 ?[-−] ?acc\w*"),
    ("quantity", ACCURACY, r"acc|accura\w*|correct(?:ly)?|success|score"),
    ("aside", OTHER, r"dist|distances?|p[ -]?val\w*|size|shape|seed|state|split|took|std|variance"),
    (
        "aside",
        OTHER,
        r"confidence|credibility|precision|recall|f1|threshold|version|ranks?|section|task",
    ),
)
_WORD = re.compile("|".join(rf"(\b(?:{pattern})\b)" for _, _, pattern in _WORDS))
_SPELT = {"one": "1", "three": "3", "five": "5"}


class Word(NamedTuple):
    kind: str
    value: str
    start: int
    end: int


class Meaning(NamedTuple):
    """What is known of a number. An empty field is not known."""

    dataset: str = ""
    quantity: str = ""
    k: str = ""
    library: str = ""
    variant: str = ""

    @property
    def is_setting(self) -> bool:
        """Whether it names a significance level, which the numbers around it depend on."""
        return self.variant == VALIDITY and self.quantity == OTHER

    @property
    def is_variant(self) -> bool:
        """A false p-value is the same at every significance level."""
        return self.variant == CHANGED or (self.variant == VALIDITY and self.quantity != FALSE_P)

    def otherwise(self, *fallbacks: "Meaning") -> "Meaning":
        known = zip(self, *fallbacks, strict=True)
        return Meaning(*(next(filter(None, values), "") for values in known))


def plain(text: str) -> str:
    """Lower case, with the words of names apart and without Markdown's or LaTeX's marks."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z][A-Z])(?=[A-Z][a-z])", " ", text).lower()
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    text = re.sub(r" ?\.{3,}(?= ?\d)", ":", text.replace(r"\approx", "≈"))  # error.......0.03
    if "{1: " in text:  # results by K; the labels of both data sets start lower
        text = re.sub(r"([{,] ?)(\d{1,3}):", r"\1k=\2:", text)
    text = re.sub(r"np\.float\d+|\\(?:text|math)\w*|[*`$\\]", "", text)
    return re.sub(r"(?:[\s_]|</?[a-z]+\d? ?/?>)+", " ", text)


def words_in(text: str) -> list[Word]:
    """`text` is already `plain`."""
    words = []
    for found in _WORD.finditer(text):
        kind, value, _ = _WORDS[(found.lastindex or 1) - 1]
        if kind == "k":
            count = re.findall(r"\d+|one|three|five", found[0])[0]
            value = _SPELT.get(count, count)
        words.append(Word(kind, value, *found.span()))
    return words


def values_of(words: list[Word], kind: str) -> list[str]:
    return list(dict.fromkeys(word.value for word in words if word.kind == kind))


def meaning_of(words: list[Word]) -> Meaning:
    """What the words say without contradicting each other."""
    said = (values_of(words, kind) for kind in Meaning._fields)
    meaning = Meaning(*(values[0] if len(values) == 1 else "" for values in said))
    kinds = {word.kind for word in words}
    if "validity" in kinds:
        meaning = meaning._replace(variant=meaning.variant or VALIDITY)
    if "veto" in kinds or ("validity" in kinds and meaning.quantity != FALSE_P):
        return meaning._replace(quantity=OTHER)
    is_aside = "aside" in kinds and "quantity" not in kinds
    return meaning._replace(quantity=OTHER) if is_aside else meaning


@lru_cache(maxsize=4096)
def named(name: str) -> Meaning:
    """The meaning of a variable's name, a heading or any other short label."""
    return meaning_of(words_in(plain(name[:300])))

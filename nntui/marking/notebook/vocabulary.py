"""The words by which students say what a number is, in prose, in output and in names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from nntui.assignment.scheme import Assignment
from nntui.datasets.bundled import BUNDLED
from nntui.marking.notebook.spelling import WRONG, plain, spellings

ERROR, ACCURACY, FALSE_P, OTHER = "error", "accuracy", "false p", "other"
ERROR_COUNT, CORRECT_COUNT, FALSE_P_SUM = "error count", "correct count", "false p sum"
TOTALS = {ERROR: ERROR_COUNT, ACCURACY: CORRECT_COUNT, FALSE_P: FALSE_P_SUM}  # not yet divided
RESULTS = (ERROR, ACCURACY, FALSE_P)
# Results of another experiment than the assignment's, and the word for the assignment's own.
CHANGED, VALIDITY, STANDARD = "changed", "validity", "standard"
NEAREST, CONFORMAL, BOTH = "nearest", "conformal", "both"  # whose error rate it is
FINAL, EXTRA = "final", "extra"  # parts of a notebook
# Results on these are passed over, unless the assignment sets them. "Separable" is a plain word.
_WELL_KNOWN = [name.split("-")[0] for name in BUNDLED if name != "separable"]
_WELL_KNOWN += ["usps", "mnist", "diabetes"]
_DISTANCES = ("euclidean", "manhattan", "cosine", "chebyshev", "minkowski")
_FALSE = r"(?:false|wrong|incorrect)"
_STATISTIC = r"max|min|median|worst|std|sd|variance"  # other than the mean
_CONFORMAL = r"conformal\w*|f?cp|tcp"
_RESCALED = r"(?:re)?scal(?:e[dr]?|ing)|(?:normali|standardi)[sz]\w+"
_NEIGHBOURS = r"k?-?nn|(?:nearest[ -]?)?neighbou?rs?"
_RATIO = r"(?:diff(?:erent)?|other)(?: class)? ?(?:/|over) ?(?:d )?same"
_WHOLE = r"\d{1,3}(?![\d%]|[.,]\d| ?/ ?\d)"
_COUNT = r"(?:\d{1,3}|one|three|five)"
NUMBERED = ("task", "part", "step", "section", "question", "exercise", "problem")
_UNNUMBERED = "".join(f"(?<!{each} )" for each in NUMBERED)  # "Task 3 NN" is no 3-NN

# (kind, value, pattern). At any place in a text, the first that matches wins.
_WORDS = (
    (
        "method",
        BOTH,
        rf"(?:1-?)?(?:{_NEIGHBOURS})(?: \w+)?(?: and| &| \+| vs\.?|,) (?:\w+ ){{0,3}}conformal",
    ),
    ("k", "", rf"(?:k|n neighbou?rs)(?: value)? ?(?:==?|:|is|of|equal to|-)? ?{_WHOLE}"),
    ("k", "", rf"(?:{_UNNUMBERED}{_COUNT} |{_COUNT}-?)(?:{_NEIGHBOURS})|k?nn ?{_WHOLE}"),
    ("k", "", r"(?:(?<=rate )|(?<=error )|(?<=accuracy ))(?:with|using) [135](?= ?[=:]| \d)"),
    ("k", "", r"(?<=with )(?:one|three|five)(?=[.,;)]|$| and )"),
    ("k", "1", r"(?<!k-)(?:nn|nearest neighbou?r)(?= ?(?:/|,|&|and|vs\.?) ?[2-9][ -]?(?:nn|near))"),
    ("method", CONFORMAL, rf"{_CONFORMAL}|point predict\w*|forced"),
    ("method", NEAREST, r"k?-?nn|nearest[ -]?neighbou?rs?"),
    ("part", FINAL, r"final|summary|answers|(?:required|requested|main) (?:results|numbers)"),
    ("part", EXTRA, r"extras?|bonus|extensions?|additional|further|appendix|experimenting"),
    (
        "part",
        EXTRA,
        r"curiosity|for fun|what if|exploring|exploration|beyond|also tr(?:y|ied)|instead",
    ),
    ("library", "yes", r"sk|sk-?learn\w*|scikit(?:[ -]learn)?|k ?neighbors ?classifier"),
    ("library", "yes", r"library|built[ -]?in"),
    ("library", "no", r"my|mine|own|our|ours|custom|scratch"),
    ("variant", CHANGED, r"pca|weighted(?! avg)|smoothed|mahalanobis|hamming"),
    ("variant", CHANGED, r"l-?(?:1|inf\w*)|z-?scor\w+"),
    ("variant", CHANGED, r"inductive|icp|(?:over|across) (?:\w+ ){1,2}(?:splits|seeds|runs|folds)"),
    (
        "variant",
        CHANGED,
        r"(?:another|other|alternative|different|second) (?:[\w-]+ )?(?:measure|distance|metric)s?",
    ),
    ("veto", OTHER, rf"(?:{_STATISTIC})\.?(?: of(?: the)?)?(?= (?:{_FALSE}|a?fp|p[ -]?val))"),
    ("veto", OTHER, rf"false[ -]*p(?:[ -]?val\w*)? \(?(?:{_STATISTIC})(?=\)?:)"),
    (
        "quantity",
        FALSE_P,
        r"(?:(?:avg|average|mean) ?)?false[ -]*p(?:[ -]?val\w*|s|v)?|afp\w*|fpv?",
    ),
    (
        "quantity",
        FALSE_P,
        rf"(?:(?:avg|average|mean) )?p[ -]?val\w* \(?(?:(?:of|for|over) (?:the |all )?)?{_FALSE}",
    ),
    ("quantity", FALSE_P, rf"{_FALSE}[ -](?:label|class)\w* (?:[a-z]+ ){{1,4}}p[ -]?val\w*"),
    ("quantity", FALSE_P, rf"ps? (?:of|for|over) (?:the |all )?{_FALSE} (?:label|class)\w*"),
    ("quantity", FALSE_P, rf"{_FALSE}(?:[ -](?:label|class)\w*)?[ -]p(?:[ -]?val\w*|s)?|p false"),
    (
        "veto",
        OTHER,
        r"train(?:ing)? (?:set )?(?:err\w*|acc\w*|score)|(?:standard|std) (?:err|dev)\w*",
    ),
    ("veto", OTHER, rf"(?:number|no\.?|num|count|n) (?:of )?(?:\w+ )?(?:{WRONG}|correct\w*)"),
    (
        "veto",
        OTHER,
        r"(?<!of the )(?:run ?)?time|elapsed|duration|took|(?<!\d )sec(?:ond)?s"
        r"|(?:non-?)?conformity scores?|interval",
    ),
    ("veto", OTHER, r"m(?:in|ax)imum|(?:small|larg|low|high)est|sq(?:uared)?|sum"),
    ("veto", OTHER, r"(?:sample|class|label|fold) -?\d+(?![.,]\d)|per[ -]class"),
    ("veto", OTHER, r"p[ -]?values?(?=:? ?\[)|true[ -](?:label )?p(?:[ -]?val\w*)?"),
    ("veto", OTHER, r"(?:(?<=values )|rang\w+ )(?:from|between)(?= [\d.]+%? (?:to|and) \d)"),
    ("veto", OTHER, r"(?:macro|micro|weighted) avg|f1?[ -]score"),
    ("veto", OTHER, r"would|should|guess\w*|baseline|chance|marks|worth|your|et al"),
    ("vague", "", r"(?:avg|average|mean)\.? p[ -]?val\w*"),  # the code may tell which they are
    ("vague", "", r"measures?|metrics?"),
    ("veto", OTHER, r"train(?:ing)?(?= ?[:=]? ?\d*\.\d)"),
    (
        "validity",
        OTHER,
        r"at (?:the )?(?:1|5|10|20|80|90|95|99)(?= ?%(?: level)?:)|prediction sets?",
    ),
    ("validity", OTHER, r"epsilon|eps|ε|alpha|significance|validity|coverage|cross[ -]val\w*"),
    (
        "quantity",
        ERROR,
        rf"{WRONG}|(?:zero[ -]one|0[-/]1) loss|(?:miss|failure) rate|1 ?[-−] ?acc\w*",
    ),
    ("quantity", ACCURACY, r"acc|accura\w*|correct(?:ly)?|success|hit rate|score"),
    ("aside", OTHER, r"dist|distances?|p[ -]?val\w*|size|shape|seed|state|split|took|std|variance"),
    (
        "aside",
        OTHER,
        r"confidence|credibility|precision|recall|f1|threshold|version|ranks?",
    ),
    ("aside", OTHER, r"(?:section|task)(?!\d)"),
)
_CHOICE = re.compile("measure|metric")
_SPELT = {"one": "1", "three": "3", "five": "5"}


class Word(NamedTuple):
    kind: str
    value: str
    start: int
    end: int
    text: str = ""


class Meaning(NamedTuple):
    """What is known of a number. An empty field is not known."""

    dataset: str = ""
    quantity: str = ""
    k: str = ""
    library: str = ""
    variant: str = ""
    method: str = ""
    part: str = ""
    usual: str = ""  # whether it is said to be by the assignment's own distance or measure

    @property
    def is_error(self) -> bool:
        return self.quantity in (ERROR, ACCURACY)

    @property
    def is_final(self) -> bool:
        return self.part == FINAL

    @property
    def is_library(self) -> bool:
        return self.library == "yes"

    @property
    def is_setting(self) -> bool:
        """Whether it names a significance level, which the numbers around it depend on."""
        return self.variant == VALIDITY and self.quantity == OTHER

    @property
    def is_variant(self) -> bool:
        """A false p-value is the same at every significance level."""
        return self.variant == CHANGED or (self.variant == VALIDITY and self.quantity != FALSE_P)

    def otherwise(self, *fallbacks: "Meaning") -> "Meaning":
        if not any(map(any, fallbacks)):
            return self
        known = zip(self, *fallbacks, strict=True)
        return Meaning(*(next(filter(None, values), "") for values in known))


NOTHING = Meaning()


class Vocabulary:
    """The words above, and those that depend on the assignment: its data sets and its method."""

    def __init__(self, assignment: Assignment) -> None:
        names, method = [*assignment.datasets], assignment.method
        self.is_scaled = method.scale != "none"
        scaled, unscaled = (STANDARD, CHANGED) if self.is_scaled else (CHANGED, STANDARD)
        distances = "|".join(each for each in _DISTANCES if each != method.distance)
        self.words = (
            *(("dataset", name, spellings(name, names)) for name in names),
            ("dataset", OTHER, "|".join(_WELL_KNOWN)),
            (
                "variant",
                unscaled,
                rf"(?:un|non-?|(?:no|not|without|before) (?:\w+ )?)(?:{_RESCALED})|raw",
            ),
            ("variant", scaled, _RESCALED),
            ("variant", CHANGED, distances),
            ("usual", "yes", rf"{method.distance}|ratio|{_RATIO}|required|default|original")
            if method.measure == "ratio"
            else ("usual", "yes", "required"),
            ("variant", CHANGED, "ratio")
            if method.measure == "difference"
            else ("veto", OTHER, "difference"),
            *_WORDS,
        )
        either = "|".join(f"({pattern})" for _, _, pattern in self.words)
        self.pattern = re.compile(rf"\b(?:{either})(?:(?<=[a-z])\d(?![.\d]))?\b")


_vocabulary = lru_cache(maxsize=4)(Vocabulary)
IN_USE: ContextVar[Vocabulary] = ContextVar("vocabulary")


@contextmanager
def words_of(assignment: Assignment) -> Iterator[None]:
    """Within it, every name and label is read with this assignment's words."""
    token = IN_USE.set(_vocabulary(assignment))
    try:
        yield
    finally:
        IN_USE.reset(token)


def words_in(text: str) -> list[Word]:
    """`text` is already `plain`."""
    words, vocabulary = [], IN_USE.get()
    for found in vocabulary.pattern.finditer(text):
        kind, value, _ = vocabulary.words[(found.lastindex or 1) - 1]
        if kind == "k" and not value:
            count = re.findall(r"\d+|one|three|five", found[0])[0]
            value = _SPELT.get(count, count)
        words.append(Word(kind, value, *found.span(), found[0]))
    return words


def names_a_result(line: str) -> bool:
    return bool(values_of(words_in(plain(line)), "quantity"))


def values_of(words: list[Word], kind: str) -> list[str]:
    return list(dict.fromkeys(word.value for word in words if word.kind == kind))


def meaning_of(words: list[Word]) -> Meaning:
    """What the words say without contradicting each other."""
    if not words:
        return NOTHING
    kinds = {word.kind for word in words}
    said = {kind: values_of(words, kind) for kind in kinds.intersection(Meaning._fields)}
    meaning = Meaning(**{kind: values[0] for kind, values in said.items() if len(values) == 1})
    methods = values_of(words, "method")
    if CONFORMAL in methods:  # "the 1-NN conformal predictor"
        meaning = meaning._replace(method=CONFORMAL)
    elif not methods and any(w.kind == "k" and re.search("nn|bou?r", w.text) for w in words):
        meaning = meaning._replace(method=NEAREST)
    if meaning.part == EXTRA and any(_CHOICE.match(word.text) for word in words):
        meaning = meaning._replace(variant=meaning.variant or CHANGED)
    if "validity" in kinds:
        meaning = meaning._replace(variant=meaning.variant or VALIDITY)
    if "veto" in kinds or ("validity" in kinds and meaning.quantity != FALSE_P):
        return meaning._replace(quantity=OTHER)
    is_aside = "aside" in kinds and "quantity" not in kinds
    return meaning._replace(quantity=OTHER) if is_aside else meaning


def named(name: str) -> Meaning:
    """The meaning of a variable's name, a heading or any other short label."""
    return _named(name[:300], IN_USE.get())


@lru_cache(maxsize=32_768)
def _named(name: str, _: Vocabulary) -> Meaning:
    return meaning_of(words_in(plain(name)))

"""The numbers in a line of text, each with what the words around it say that it is."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from nntui.diagnosis.claims import Claim, parse_claim
from nntui.marking.notebook.spelling import plain
from nntui.marking.notebook.vocabulary import (
    CHANGED,
    FALSE_P,
    OTHER,
    Meaning,
    Word,
    meaning_of,
    values_of,
    words_in,
)

_NUMBER = re.compile(
    r"(?<![\w.])(?:\d{1,4} ?(?:/|out of) ?[1-9]\d{1,3}(?![.\d]\d)"
    r"|(?:0,\d{2,}(?!\.?\d)|\d{1,2},\d+(?= ?%)|\d+\.\d+|\.\d+|\d+)(?:e[-+]\d{1,2})?)"
    r"(?!\w{4}|\d|\.\d)(?: ?(?:%|per ?cent\b))?"
)
_UNIT = re.compile(  # in "0.03 secs 0.4" it is the next number's label
    r" ?(?:[mµn]?s|secs?|seconds?|min\w*|cm|[km]b|it/s|x|times)\b(?! ?[:=]? ?\d*\.\d)|[a-z]| ?‰"
)
_STATISTIC = re.compile(
    r"\b(?:m(?:in|ax)|median|std|s\.?[de]|stderr|secs?|seconds|coverage(?: at \d+%)?)\.? ?[:=]? ?$"
)
_MEAN = re.compile(r"[,;|] (?:mean|average|avg)\.? ?[:=]? ?$")
_SHARE_OF_DATA = re.compile(r" (?:of the data|(?:for |as )?(?:train|test)\w*\b(?! (?:err|acc)))")
_SAME_AGAIN = re.compile(r" ?(?:[=(≈~] ?)+(?:or |i\.e\. |about )?|,? (?:or|i\.e\.,?) (?:about )?")
_TRAILS = re.compile(
    r"\)? ?(?:\(|(?:on average )?(?:for|on|in|of|with|using|when|at|by) (?:the |a )?)"
)
_FEW_WORDS = re.compile(r"(?: (?!and\b|but\b)[a-z]+){0,6} ?")
_FILLER = re.compile(
    r"[\W\d]|\b(?:and|for|on|in|with|the|is|was|it|of|data|sets?|datasets?|rate|test|while|but|to|"
    r"whereas|compared|vs|versus|about|only|gives?|gets?|has|had|implementation|classifier|s)\b"
)
_LEADS_TO_NUMBER = re.compile(
    r"(?:^|[^\w ]|\b(?:is|was|are|were|be|being|of|from|to|at|and|about|around|approximately|"
    r"roughly|only|just|exactly|gives?|gets?|got|gave|obtain(?:s|ed)?|equals?|rate|set|dataset|vs|versus|"
    r"misclassifie[sd]|p-?value|\d-?nn)) ?$"
)
_OPERAND_BEFORE = re.compile(r"(?:\b(?:1|100%?|1\.0) ?[-−] ?|[ (\[]-|± ?|\+/?- ?)$")
_BOUND = re.compile(
    r"(?:\b(?:over|above|below|under|than|at least|at most|within|up to|by)|(?<![-=>])[<>≤≥]=?) ?$"
)
_DIFFERENCE = re.compile(r" (?:points? )?(?:lower|higher|better|worse|more|less|fewer)\b")
_LEVEL = re.compile(r"(?<=%) (?:confidence|significance|ci)\b(?! ?[:=])")
_OPERAND = re.compile(r"(?:1|1\.0|100%?) ?[-−] ?[\d(a-z]")
_CORRESPONDING = re.compile(
    r"\b(?:corresponding|respective|same) (?:figure|number|value|result)|"
    r"\b(?:they|these|those|the (?:two )?(?:figures|numbers|values|results)) (?:are|were) \d"
)
_TRIAL = re.compile(r"(?:\(|\b(?:on|for|of) (?:the |only |just )*)first \d+\b(?![.,]\d|.n[en])")
_SENTENCE_END = re.compile(r"(?<![is]\.e)(?<!s\.d)(?<!approx)(?<!vs)(?<!no)(?<!avg)(?<!ave)[.!?] ")


class Reading(NamedTuple):
    claims: list[Claim]  # one number, perhaps given in several forms
    meaning: Meaning
    bare: bool  # no unknown word stands before it, so a label further up may apply
    announced: bool  # the words lead up to it, as in "is 0.03" and unlike "Python 3.11"


class _Mention(NamedTuple):
    texts: list[str]
    start: int
    end: int


def readings(line: str) -> list[Reading]:
    found, earlier = [], Meaning()
    datasets: list[str] = []
    current: list[Reading] = []
    for sentence in _SENTENCE_END.split(plain(line)):
        words = words_in(sentence)
        last, current = current, [*_read(sentence, words, datasets)]
        for each in like_before(current, last, bool(_CORRESPONDING.search(sentence))):
            found.append(each._replace(meaning=each.meaning.otherwise(earlier)))
        earlier = Meaning(meaning_of(words).dataset or earlier.dataset)
        datasets = values_of(words, "dataset") or datasets
    return found


def like_before(
    found: list[Reading], before: list[Reading], is_told: bool = False
) -> list[Reading]:
    """Several unlabelled numbers for one data set are what as many were for another, just before.

    `is_told` if words such as "the corresponding figures" say so.
    """
    if len(found) != len(before):
        return found
    pairs = [(a.meaning, b.meaning) for a, b in zip(found, before, strict=True)]
    is_parallel = len(found) > 1 and all(
        b.quantity and not a.quantity and a.dataset not in ("", b.dataset) for a, b in pairs
    )
    if not is_told and not is_parallel:
        return found
    return [
        each._replace(
            meaning=own.otherwise(earlier._replace(dataset="")),
            announced=each.announced or is_parallel,
        )
        for each, (own, earlier) in zip(found, pairs, strict=True)
    ]


def _mentions(text: str, words: list[Word]) -> tuple[list[_Mention], list[Word]]:
    """The numbers that could be results, and the words that other numbers have not used up."""
    inside = {at for word in words for at in range(word.start, word.end)}
    labels = {word.end: word for word in words if word.kind in ("aside", "veto", "validity")}
    numbers = [found for found in _NUMBER.finditer(text) if found.start() not in inside]
    mentions: list[_Mention] = []
    spent = set()
    for found in numbers:
        start, end = found.span()
        before = text[max(0, start - 80) : start]
        link = before[len(re.sub(r"(?: level)? ?(?:[=:]|of)? ?$", "", before, count=1)) :]
        label = labels.get(start - len(link))
        is_setting = label and label.kind != "veto" and ":" not in link and len(numbers) > 1
        if is_setting or not _could_be_result(found, before):
            spent.add(label)
            if re.search(r"(?:[:=]| is| was) ?$", before):
                spent.update(_answered(words, mentions[-1].end if mentions else 0, start))
        elif mentions and _SAME_AGAIN.fullmatch(text[mentions[-1].end : start]):
            mentions[-1] = _Mention([*mentions[-1].texts, found[0]], mentions[-1].start, end)
        else:
            mentions.append(_Mention([found[0]], start, end))
    return mentions, [word for word in words if word not in spent]


def _answered(words: list[Word], start: int, end: int) -> list[Word]:
    """In "the number of errors is 2 and the error rate is 0.05", the 2 uses up its own label."""
    goes_on = any(word.kind == "quantity" and word.start > end for word in words)
    return [word for word in words if goes_on and word.kind == "veto" and start <= word.start < end]


def _could_be_result(found: re.Match[str], before: str) -> bool:
    """Not a timing, a share of the data, a bound, a difference, an operand, or a count."""
    text, (start, end) = found.string, found.span()
    if any(after.match(text, end) for after in (_UNIT, _SHARE_OF_DATA, _DIFFERENCE, _LEVEL)):
        return False
    if _BOUND.search(before) or _OPERAND_BEFORE.search(before) or _OPERAND.match(text, start):
        return False
    if re.search(r"(?:errors|mistakes)[:= ]*$", before) and re.fullmatch(r"[1-9]\d*\.0", found[0]):
        return False
    if not found[0].isdigit():
        return True
    # `error rate: 0` is a result; `errors: 3` and `error rate on 38 samples` are not.
    label = re.search(r"(?:rate|accuracy|percentage)[^:=\d]*(?:[:=]| is| was| of) ?$", before)
    return bool(label and re.match(r" ?(?:$|[,.;)]|(?:for|on|and)\b)", text[end : end + 9]))


def _read(text: str, all_words: list[Word], shared: list[str]) -> Iterator[Reading]:
    """`shared` are the data sets that the sentence before named, in its order."""
    mentions, words = _mentions(text, all_words)
    validity_from = _validity_from(all_words)
    queued: dict[str, list[str]] = {}
    shared = [] if values_of(words, "dataset") else shared
    running, start, is_unknown = Meaning(), 0, False
    for index, mention in enumerate(mentions):
        stop = mentions[index + 1].start if index + 1 < len(mentions) else len(text)
        before = [word for word in words if start <= word.start < mention.start]
        after = [word for word in words if mention.end <= word.start < stop]
        bare, own = _is_bare(text, start, mention.start, before), meaning_of(before)
        trailing, start = _trailing(text, mention.end, after, own)
        own = own.otherwise(trailing)
        if datasets := values_of(before, "dataset"):
            shared = datasets
        elif (
            own.quantity and not queued.get("dataset") and len(mentions) - index == len(shared) > 1
        ):
            queued["dataset"] = [*shared]  # "…, and the false p-values are c and d"
        for kind in ("dataset", "quantity", "k"):
            if len(values := values_of(before, kind)) > 1 and not getattr(own, kind):
                # "iris and ionosphere: a and b" shares them out; otherwise the nearest counts.
                is_shared = len(mentions) - index >= len(values) and not after
                queued[kind] = values if is_shared else values[-1:]
            if queued.get(kind) and not getattr(own, kind):
                own = own._replace(**{kind: queued[kind].pop(0)})
        lead = text[max(0, mention.start - 60) : mention.start]
        is_statistic = bool(_STATISTIC.search(lead))  # the label holds for the mean beside it
        is_carried = bare or is_statistic or bool(running.quantity and _MEAN.search(lead))
        meaning = running = own.otherwise(running if is_carried else running._replace(quantity=""))
        if len(mentions) == 1:  # "0.0263 is the error rate on iris"
            meaning = meaning.otherwise(meaning_of(after))
        if is_statistic or (mention.start >= validity_from and meaning.quantity != FALSE_P):
            meaning = meaning._replace(quantity=OTHER)
        if _TRIAL.search(lead):  # on a few of the test samples
            meaning = meaning._replace(variant=CHANGED)
        announced = bare or bool(trailing.quantity or _LEADS_TO_NUMBER.search(lead))
        percent = True if re.search(r"\(%\)|in %", lead) else None
        # In "at least a for iris and b for ionosphere", the unknown words are those of both.
        is_unknown = not bare or (is_unknown and not meaning.quantity)
        yield Reading([*_claims(mention.texts, percent)], meaning, not is_unknown, announced)


def _validity_from(words: list[Word]) -> float:
    """Where error rates start to be those of prediction sets.

    In "error a, false p b, coverage c", the first is the classifier's.
    """
    first = next((word for word in words if word.kind == "validity"), None)
    if first is None:
        return math.inf
    is_apart = first.text == "coverage"
    return next(
        (w.start for w in words if is_apart and w.value == FALSE_P and w.end < first.start), 0
    )


def _claims(texts: list[str], percent: bool | None) -> Iterator[Claim]:
    for text in texts:
        with suppress(ValueError):  # hundreds of digits
            yield parse_claim(re.sub(r" ?per ?cent", "%", text), percent)


def _is_bare(text: str, start: int, end: int, words: list[Word]) -> bool:
    edges = [start, *(edge for word in words for edge in (word.start, word.end)), end]
    between = " ".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    return not _FILLER.sub("", between)


def _trailing(text: str, end: int, after: list[Word], own: Meaning) -> tuple[Meaning, int]:
    """The words that belong to the number before them, as in "3% error on iris", and their end."""
    taken: list[Word] = []
    for word in after:
        gap = text[end : word.start]
        if word.kind == "quantity":
            belongs = not taken and bool(_FEW_WORDS.fullmatch(gap))
        else:
            belongs = bool(_TRAILS.fullmatch(re.sub(r"^ (?:rate|data ?set)", "", gap)))
        labels_next = re.match(r"(?: rate)? ?[:=]| \d", text[word.end :])
        if not belongs or labels_next or getattr(own, word.kind, True):
            break
        taken.append(word)
        end = word.end
    return meaning_of(taken), end

"""The numbers in a line of text, each with what the words around it say that it is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from nntui.marking.claims import Claim, parse_claim
from nntui.marking.vocabulary import OTHER, Meaning, Word, meaning_of, plain, values_of, words_in

_NUMBER = re.compile(
    r"(?<![\w.])(?:\d{1,4} ?(?:/|out of) ?[1-9]\d{1,3}(?![.\d]\d)"
    r"|(?:0,\d{2,}(?![.\d])|\d{1,2},\d+(?= ?%)|\d+\.\d+|\.\d+|\d+)(?:e-\d{1,2})?)"
    r"(?!\w{4}|\d|\.\d)(?: ?(?:%|per ?cent\b))?"
)
_UNIT = re.compile(r" ?(?:[mµn]?s|secs?|seconds?|min\w*|cm|[km]b|it/s|x|times)\b|[a-z]")
_SHARE_OF_DATA = re.compile(r" (?:of the data|(?:for |as )?(?:train|test)\w*\b(?! (?:err|acc)))")
_SAME_AGAIN = re.compile(r"[ =(≈~]*(?:or|i\.e\.|approx\.?|about)?[ ~]*")
_TRAILS = re.compile(r"\)? ?(?:\(|(?:for|on|in|with|using|when|at|by) (?:the |a )?)")
_FEW_WORDS = re.compile(r"(?: (?!and\b|but\b)[a-z]+){0,6} ?")
_FILLER = re.compile(
    r"[\W\d]|\b(?:and|for|on|in|with|the|is|was|it|of|data|sets?|datasets?|rate|test|while|but|to|"
    r"whereas|compared|vs|versus|about|only|gives?|gets?|has|had|implementation|classifier|s)\b"
)


class Reading(NamedTuple):
    claims: list[Claim]  # one number, perhaps given in several forms
    meaning: Meaning
    bare: bool  # whether no unknown word stands before it


class _Mention(NamedTuple):
    texts: list[str]
    start: int
    end: int


def readings(line: str) -> list[Reading]:
    sentences = re.split(
        r"(?<=[a-z\d%)])(?<!i\.e)(?<!approx)(?<!vs)(?<!no)(?<!avg)[.!?] ", plain(line)
    )
    found, earlier = [], Meaning()
    for sentence in sentences:
        words = words_in(sentence)
        found += [
            each._replace(meaning=each.meaning.otherwise(earlier))
            for each in _read(sentence, words)
        ]
        earlier = Meaning(meaning_of(words).dataset or earlier.dataset)
    return found


def _mentions(text: str, words: list[Word]) -> list[_Mention]:
    """The numbers that could be results: no counts, timings, settings or operands."""
    inside = {at for word in words for at in range(word.start, word.end)}
    settings = {word.end for word in words if word.kind in ("aside", "validity")}
    mentions: list[_Mention] = []
    for found in _NUMBER.finditer(text):
        start, end = found.span()
        before = text[max(0, start - 40) : start]
        link = re.search(r"(?: level)? ?(?:=|of)? ?$", before)
        if (
            start in inside
            or _UNIT.match(text, end)
            or _SHARE_OF_DATA.match(text, end)
            or (link and start - len(link[0]) in settings and len(mentions) + _follows(text, end))
            or re.search(r"(?:\b(?:1|100%?|1\.0) ?[-−] ?|[ (\[]-|± ?|\+/- ?)$", before)
            or (
                re.match(r" ?[-−] ?[\d(a-z]", text[end : end + 4])
                and found[0] in ("1", "100", "100%")
            )
        ):
            continue
        if found[0].isdigit() and not _is_whole_rate(text[:start], text[end:]):
            continue
        if (
            mentions
            and _SAME_AGAIN.fullmatch(gap := text[mentions[-1].end : start])
            and gap.strip()
        ):
            mentions[-1] = _Mention([*mentions[-1].texts, found[0]], mentions[-1].start, end)
        else:
            mentions.append(_Mention([found[0]], start, end))
    return mentions


def _follows(text: str, end: int) -> bool:
    return _NUMBER.search(text, end) is not None


def _is_whole_rate(before: str, after: str) -> bool:
    """`error rate: 0` is a result; `errors: 3` and `error rate on 38 samples` are not."""
    label = re.search(r"(?:rate|accuracy|percentage)[^:=\d]*(?:[:=]| is| was| of) ?$", before[-80:])
    return bool(label and re.match(r" ?(?:$|[,.;)]|(?:for|on|and)\b)", after))


def _read(text: str, words: list[Word]) -> Iterator[Reading]:
    mentions = _mentions(text, words)
    valid = "validity" not in {word.kind for word in words}
    running, queued, start = Meaning(), dict[str, list[str]](), 0
    for index, mention in enumerate(mentions):
        stop = mentions[index + 1].start if index + 1 < len(mentions) else len(text)
        before = [word for word in words if start <= word.start < mention.start]
        after = [word for word in words if mention.end <= word.start < stop]
        bare = _is_bare(text, start, mention.start, before)
        own = meaning_of(before)
        trailing, start = _trailing(text, mention.end, after, own)
        own = own.otherwise(trailing)
        for kind in ("dataset", "quantity", "k"):
            values = values_of(before, kind)
            if len(values) > 1 and not getattr(own, kind):
                # "iris and ionosphere: a and b" shares them out; otherwise the nearest counts.
                shared = (
                    len(mentions) - index >= len(values) and not after[:1]
                ) or "respectively" in text
                queued[kind] = values if shared else values[-1:]
            if queued.get(kind) and not getattr(own, kind):
                own = own._replace(**{kind: queued[kind].pop(0)})
        running = own.otherwise(running if bare else running._replace(quantity=""))
        meaning = (
            running
            if valid or running.quantity not in ("error", "accuracy")
            else running._replace(quantity=OTHER)
        )
        if stop == len(text):  # "0.0263 is the error rate on iris"
            meaning = meaning.otherwise(meaning_of(after)) if len(mentions) == 1 else meaning
        percent = bool(re.search(r"\(%\)|in %", text[: mention.start][-60:]))
        yield Reading([*_claims(mention.texts, percent)], meaning, bare)


def _claims(texts: list[str], percent: bool) -> Iterator[Claim]:
    for text in texts:
        with suppress(ValueError):  # hundreds of digits
            yield parse_claim(re.sub(r" ?per ?cent", "%", text), percent or None)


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
            labels_next = re.match(r"(?: rate)? ?[:=]", text[word.end :])
            belongs = not (taken or labels_next) and bool(_FEW_WORDS.fullmatch(gap))
        else:
            belongs = bool(_TRAILS.fullmatch(re.sub(r"^ (?:rate|data ?set)", "", gap)))
        if not belongs or getattr(own, word.kind, True):
            break
        taken.append(word)
        end = word.end
    return meaning_of(taken), end

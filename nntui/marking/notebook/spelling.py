"""The many ways of writing one thing, brought to a form in which words can be looked up."""

import re
from functools import lru_cache

WRONG = r"err(?:or)?s?|errorrate|mis-?classif\w*|incorrect\w*|wrong\w*|mistakes?"
# "1 wrong out of 38", and "misclassified 1 of the 38"
_COUNT_OF = re.compile(
    rf"(?<![\w.=])(\d{{1,3}})((?: (?:test |samples? |were )*(?:{WRONG}|correct\w*)(?: [a-z]+)??)?)"
    r" (?:(?:out )?of|(?<=errors )in|(?<=mistakes )in) (?:the )?([1-9]\d{1,3})\b(?![.,]\d|%)"
)
_LEADER = re.compile(r" ?\.{3,}(?= ?\d)|(?: \.{1,2}){1,40}(?= +\d)|\.\.(?= +\d)")  # error.....0.03
UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af"  # Thai and East Asian scripts


@lru_cache(maxsize=4096)  # a line is looked at for its numbers, and then as a label
def plain(text: str) -> str:
    """Lower case, with the words of names apart and without Markdown's or LaTeX's marks."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z][A-Z])(?=[A-Z][a-z])", " ", text).lower()
    if "\\" in text:
        text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    text = re.sub(r"_\{(?:\\(?:text|math)\w*\{)?([a-z ]+)\}+", r" \1", text)  # p_{false}
    text = _LEADER.sub(":", text.replace(r"\approx", "≈"))
    if not text.isascii():  # some scripts put no spaces around a number
        text = re.sub(f"[{UNSPACED}]+", r" \g<0> ", text)
    text = _COUNT_OF.sub(r"\1/\3\2", text)
    if "{1: " in text:  # results by K; the labels of both data sets start lower
        text = re.sub(r"([{,] ?)(\d{1,3}):", r"\1k=\2:", text)
    text = re.sub(r"np\.float\d+|\\(?:text|math)\w*|[*`$\\]", "", text)
    return re.sub(r"(?:[\s_]|</?[a-z]+\d? ?/?>)+", " ", text)


def spellings(name: str, names: list[str]) -> str:
    """The name or a word of it. A long word may be cut short, or have a slip in it."""
    words = re.findall(r"[^\W_]+", plain(name)) or [re.escape(name)]
    others = plain(" ".join(each for each in names if each != name))
    whole = "[ -]?".join(words)
    forms = [whole if whole in others else rf"{whole}\w*"]
    for word in words:
        if word.isalpha() and len(word) > 2 and word not in f"{others} dataset":
            forms.append(word)
        if len(word) > 7 and word[:3] not in others:
            forms += [rf"{word[:3]}\d?", rf"{word[:4]}\w*"]
            forms += [rf"{word[:at]}\w{{1,3}}{word[at + 2 :]}" for at in (1, 2, 3)]
    return "|".join(forms)

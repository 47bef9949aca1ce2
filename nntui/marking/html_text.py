"""HTML as a tree, and as the Markdown that would show the same words and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from nntui.errors import InputError

DEEPEST, MOST_ELEMENTS, WIDEST_SPAN = 100, 500_000, 50
_EMPTY = {"br", "hr", "img", "input", "link", "meta", "col", "source", "wbr"}
_UNSEEN = {"head", "script", "style", "svg"}
_BLOCKS = {"p", "div", "li", "ul", "ol", "blockquote", "hr", "dt", "dd"}
_ENDED_BY = {"td": {"td", "th"}, "th": {"td", "th"}, "tr": {"td", "th", "tr"}, "li": {"li"}}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        """Its tag, and its classes as CSS writes them."""
        return {self.tag, *(f".{name}" for name in self.attributes.get("class", "").split())}

    def find(self, *names: str) -> Iterator["Element"]:
        """The outermost elements inside it that have one of these names."""
        for child in self.children:
            if isinstance(child, Element):
                yield from child.find(*names) if child.names.isdisjoint(names) else [child]

    def verbatim(self) -> str:
        return "".join(each if isinstance(each, str) else each.verbatim() for each in self.children)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open, self.count = [Element("")], 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.count += 1
        if self.count > MOST_ELEMENTS:
            raise InputError(f"it has more than {MOST_ELEMENTS:,} HTML elements")
        while self.open[-1].tag in _ENDED_BY.get(tag, ()):
            self.open.pop()
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _EMPTY and len(self.open) < DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def parse(html: str) -> Element:
    parser = _Parser()
    try:
        parser.feed(html)
        parser.close()
    except AssertionError:  # how the parser rejects a malformed declaration
        raise InputError("its HTML is damaged") from None
    return parser.open[0]


def text_of(element: Element) -> str:
    lines = _text(element).splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())


def _text(node: Element | str) -> str:
    if isinstance(node, str):
        return re.sub(r"[^\S\n]+", " ", node)
    if node.tag in _UNSEEN or ".anchor-link" in node.names:
        return ""
    if node.tag == "pre":
        return f"\n{node.verbatim()}\n"
    if node.tag == "table":
        return "\n".join(["", *map(text_of, node.find("caption")), *_table(node), ""])
    inside = "".join(map(_text, node.children))
    if re.fullmatch("h[1-6]", node.tag):
        return f"\n{'#' * int(node.tag[1])} {inside.strip()}\n"
    if node.tag in ("b", "strong"):
        return f"**{inside}**"
    return f"\n{inside}\n" if node.tag in _BLOCKS or node.tag == "br" else inside


def _table(table: Element) -> list[str]:
    """A cell that spans rows or columns stands in each, and the header's rows become one."""
    rows: list[dict[int, str]] = [{} for _ in table.find("tr")]
    for at, row in enumerate(table.find("tr")):
        column = 0
        for cell in row.find("td", "th"):
            while column in rows[at]:
                column += 1
            text = " ".join(text_of(cell).replace("|", " ").replace("**", "").split())
            for spanned in rows[at : at + _span(cell, "rowspan")]:
                spanned |= dict.fromkeys(range(column, column + _span(cell, "colspan")), text)
    grid = [[row[column] for column in sorted(row)] for row in rows]
    heads = sum(1 for head in table.find("thead") for _ in head.find("tr"))
    if heads > 1 and len({*map(len, grid[:heads])}) == 1:
        grid[:heads] = [[" ".join(each).strip() for each in zip(*grid[:heads], strict=True)]]
    return [f"| {' | '.join(row)} |" for row in grid]


def _span(cell: Element, name: str) -> int:
    given = cell.attributes.get(name, "")
    return min(int(given), WIDEST_SPAN) if re.fullmatch("[1-9][0-9]{0,5}", given) else 1

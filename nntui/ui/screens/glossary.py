"""The glossary and the formula sheet, over any screen."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from nntui.course.glossary import Entry, load_glossary, search
from nntui.ui.screens.dialogs import Dialog
from nntui.ui.widgets.fields import form_row
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import clickable, line, wrap
from nntui.views.panel import Panel, prose

PAGES = ("Terms", "Formulas")
NAME_WIDTH, LESSON_WIDTH = 19, 4


def _lines(entries: list[Entry], width: int) -> list[Text]:
    room = width - NAME_WIDTH - LESSON_WIDTH
    lines = [line((" " * (width - 6) + "lesson", "muted"))]
    for entry in entries:
        names, text = wrap(line((entry.name, "key")), NAME_WIDTH - 1), wrap(entry.text, room)
        for at in range(max(len(names), len(text))):
            name, part = (each[at] if at < len(each) else line() for each in (names, text))
            name.truncate(NAME_WIDTH, pad=True)
            part.truncate(max(room, 4), pad=True)
            lines.append(line(name, part, (f"{entry.lesson:>{LESSON_WIDTH}}" * (at == 0), "muted")))
    return lines


class GlossaryScreen(Dialog[None]):
    CSS_PATH = "glossary.tcss"
    BINDINGS = [
        Binding("tab,shift+tab", "turn", priority=True),
        Binding("down", "scroll(1)"),
        Binding("up", "scroll(-1)"),
        Binding("pagedown", "scroll(1, True)", priority=True),
        Binding("pageup", "scroll(-1, True)", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.page = 0
        self.field = Input(placeholder="a word, or a lesson's number", compact=True, max_length=60)
        self.field.cursor_blink = False
        self.pages, self.entries = PanelView(id="pages"), PanelView(id="entries")

    def compose(self) -> ComposeResult:
        keys = "type to search · ↑↓ scroll · tab terms or formulas · esc closes"
        box = self.box("Glossary", keys, form_row("Find", self.field, self.pages), self.entries)
        box.id = "sheet"
        self.draw()
        yield box

    def found(self) -> list[list[Entry]]:
        return [search(entries, self.field.value) for entries in load_glossary()]

    def draw(self) -> None:
        found = self.found()
        tabs = [
            line(
                (
                    f"{'▸' if at == self.page else ' '}{name} {len(found[at])}  ",
                    "key" if at == self.page else "muted",
                )
            )
            for at, name in enumerate(PAGES)
        ]
        self.pages.show(Panel("", line(*(clickable(each, "turn") for each in tabs))))
        if shown := found[self.page]:
            self.entries.show(Panel("", lambda width, _: _lines(shown, width - 1), pinned=1))
        else:
            self.entries.show(prose("", "", "Nothing here matches. Try fewer letters."))

    def on_input_changed(self) -> None:
        found = self.found()
        if not found[self.page] and found[1 - self.page]:
            self.page = 1 - self.page
        self.draw()

    def action_turn(self) -> None:
        self.page = 1 - self.page
        self.draw()

    def action_scroll(self, by: int, whole_page: bool = False) -> None:
        lines = self.entries.size.height - 2 if whole_page else 2
        self.entries.scroll_relative(y=by * lines, animate=False)

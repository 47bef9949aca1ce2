"""Where a lesson's question is answered: by typing, by choosing, or by ticking a set."""

from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, SelectionList

from nntui.course.turn import Turn
from nntui.text import printable
from nntui.ui.widgets.fields import NumberField
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line
from nntui.views.panel import Panel


class Answer(Vertical):
    def __init__(self, commands: str) -> None:
        self.typed, self.chosen, self.ticked = (
            NumberField(commands),
            OptionList(),
            SelectionList[str](),
        )
        self.chosen.can_focus = self.ticked.can_focus = False  # the screen's keys move them
        # Textual looks the option up when it gets this message, and by then it may be gone.
        self.ticked.disable_messages(OptionList.OptionHighlighted)
        self.prompt = Horizontal(
            PanelView(Panel("", line(("›", "key")))), self.typed, classes="row"
        )
        super().__init__(self.prompt, self.chosen, self.ticked)

    @property
    def options(self) -> OptionList:
        return self.ticked if self.ticked.display else self.chosen

    def offer(self, turn: Turn) -> None:
        self.prompt.display = turn.open and not turn.options
        self.ticked.display = turn.open and turn.wants_set
        self.chosen.display = turn.open and bool(turn.options) and not turn.wants_set
        self.typed.value = turn.birthday
        self.typed.action_end()
        self.chosen.set_options(map(Content, turn.options))
        self.ticked.clear_options().add_options([(Content(each), each) for each in turn.options])
        self.options.action_first()
        self.screen.set_focus(self.typed if self.prompt.display else None, scroll_visible=False)

    def take(self, turn: Turn) -> str | frozenset[str]:
        if turn.wants_set:
            return frozenset(self.ticked.selected)
        if turn.options:
            return turn.options[self.chosen.highlighted or 0]
        typed, self.typed.value = printable(self.typed.value).strip(), ""
        return typed

"""The questions that the review screen asks of a marker."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from nntui.errors import InputError
from nntui.marking.decisions import (
    CONFIRMED,
    CORRECT,
    CREDIT,
    LIFTED,
    MARK,
    MISSING,
    NO_MARKS,
    Key,
    stored,
)
from nntui.marking.review import FILTERS, Review
from nntui.marking.submission import LIBRARY_ONLY, Flag
from nntui.marking.typed import typed_marks, typed_number, typed_split
from nntui.text import brief, printable
from nntui.ui.screens.dialogs import Dialog, Question
from nntui.ui.widgets.fields import PagedList
from nntui.ui.widgets.panel import PanelView
from nntui.views.panel import prose

Entries = list[tuple[str, Callable[[], object]]]
DIGITS = 9
WITHDRAW = "Leave it empty to withdraw yours."


class Choices(Dialog[None]):
    """A digit does its entry, which may give the next dialog. A failure keeps this one open."""

    BINDINGS = [
        *(Binding(str(digit), f"do({digit - 1})", priority=True) for digit in range(1, DIGITS + 1)),
        Binding("escape", "close", priority=True),
    ]

    def __init__(
        self, title: str, entries: Callable[[], Entries], text: str = "", stays: bool = False
    ) -> None:
        super().__init__()
        self.heading, self.entries, self.text, self.stays = title, entries, text, stays

    def compose(self) -> ComposeResult:
        text = [PanelView(prose("", self.text, ""), classes="text")] if self.text else []
        choices = PagedList(*self._prompts(), compact=True)
        choices.highlighted = None  # so that one Enter too many decides nothing
        note = "a digit, or ↓ and ⏎, " + (
            "ticks · esc closes" if self.stays else "chooses · esc cancel"
        )
        yield self.box(self.heading, note, *text, choices, PanelView(id="problem", classes="text"))

    def _prompts(self) -> list[Content]:
        return [
            Content.assemble((f"{at if at <= DIGITS else ' '} ", "bold $primary"), printable(text))
            for at, (text, _) in enumerate(self.entries(), start=1)
        ]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_do(event.option_index)

    def action_do(self, index: int) -> None:
        if not self.is_active or index >= len(entries := self.entries()):
            return
        try:
            following = entries[index][1]()
        except InputError as error:
            self.complain(error)
            return
        if self.stays:
            self.query_one(PagedList).set_options(self._prompts()).highlighted = index
            return
        self.dismiss()
        if isinstance(following, Dialog):
            self.app.push_screen(following)


def _fixed(title: str, entries: Entries, text: str = "") -> Choices:
    return Choices(title, lambda: entries, text)


def _deciding(review: Review, key: Key, value: Any) -> Callable[[], None]:
    return partial(review.decide, {key: value})


def type_number(review: Review) -> Question:
    number = review.stop.number
    key = Key("number", number.column)
    text = f"Type the student's number, with all its digits. {WITHDRAW}"
    return Question(number.title, text, lambda typed: review.decide({key: typed_number(typed)}))


def settle_number(review: Review) -> Choices:
    number = review.stop.number
    key = Key("number", number.column)
    rule = partial(_deciding, review, key)
    entries: Entries = [
        ("Type their number…", partial(type_number, review)),
        ("Count it as correct", rule(CORRECT)),
        ("Give it no marks", rule(NO_MARKS)),
        ("They did not give it", rule(MISSING)),
    ]
    if number.dataset not in review.graded.marked.setups:
        entries.insert(0, ("Give the seed…", partial(correct_split, review)))
    if review.graded.decisions.get(key):
        entries.append(("Withdraw my decision", rule(None)))
    picks: Entries = [(f"{c.text}  {c.source}", rule(stored(c))) for c in review.candidates(number)]
    room = DIGITS - len(entries)  # so that every ruling has its digit
    remark = printable(review.graded.marked.numbers[number].remark)
    entries = [*picks[:room], *entries, *picks[room:]]
    return _fixed(number.title, entries, remark and f"Note: {remark}.")


def correct_split(review: Review) -> Question:
    assignment = review.graded.assignment
    text = (
        "Type the seed, then any test size and “stratified”: 2512, or 2512 0.3 stratified. For one "
        f"data set, start with its name: {next(iter(assignment.datasets))} 2512. {WITHDRAW}"
    )
    return Question("Seed and split", text, lambda t: review.decide(typed_split(t, assignment)))


def _marks(review: Review, key: Key, title: str, text: str, most: float) -> Question:
    old = review.graded.decisions.get(key)
    return Question(
        title,
        f"{text}, from 0 to {brief(most, 2)}. {WITHDRAW}",
        lambda typed: review.decide({key: typed_marks(typed, most)}),
        "" if old is None else brief(old, 2),
    )


def give_credit(review: Review) -> Question:
    text = "Marks for partly correct code, in place of those that the numbers lost"
    return _marks(review, CREDIT, "Credit for code", text, review.graded.most_credit)


def set_mark(review: Review) -> Question:
    text = "The whole mark, in place of the numbers, the credit and the extras"
    return _marks(review, MARK, "Mark", text, review.graded.most)


def _tick(review: Review, key: Key, text: str) -> tuple[str, Callable[[], None]]:
    sign = "●" if review.graded.decisions.get(key) else "○"
    return f"{sign} {text}", partial(review.toggle, key)


def tick_extras(review: Review) -> Choices:
    extras = review.graded.assignment.extras

    def entries() -> Entries:
        return [_tick(review, Key("extra", e), f"{e}  +{brief(extras[e], 2)}") for e in extras]

    return Choices("Extras", entries, stays=True)


def comment(review: Review) -> Dialog[None]:
    def write() -> Question:
        text = "The student gets it, and it joins the bank for the others."
        return Question("New comment", text, add)

    def add(text: str) -> None:
        if text:
            review.decide({Key("comment", printable(text)): True})

    bank = [_tick(review, Key("comment", text), text) for text in review.book.comments()]
    return _fixed("Comments", [("Write a new one…", write), *bank]) if bank else write()


def rule_on_flag(review: Review, flag: Flag) -> Choices:
    key, assignment = Key("flag", flag.name), review.graded.assignment

    def confirm() -> Question | None:
        review.decide({key: CONFIRMED})
        return set_mark(review) if flag.withholds and not review.graded.is_outright else None

    effect = ", and set the mark…" * flag.withholds
    if flag.name == LIBRARY_ONLY and LIBRARY_ONLY in assignment.caps:
        effect = f": the mark stops at {brief(assignment.cap(LIBRARY_ONLY), 2)}"
    entries: Entries = [
        (f"Confirm it{effect}", confirm),
        ("Lift it: mark as if it had not been raised", _deciding(review, key, LIFTED)),
    ]
    facts = [each.fact for each in review.read.submission.flags if each.name == flag.name]
    return _fixed("Flag", entries, printable(" ".join(facts)))


def choose_flag(review: Review) -> Choices:
    first, *others = flags = review.read.submission.flags
    entries: Entries = [(flag.fact, partial(rule_on_flag, review, flag)) for flag in flags]
    return _fixed("Flags", entries) if others else rule_on_flag(review, first)


def first_open(review: Review) -> Dialog[None] | None:
    """The question that stands between a student and their being done."""
    graded = review.graded
    if graded.is_open and graded.marked.submission.problem:
        return set_mark(review)
    if graded.open_flags:
        return rule_on_flag(review, graded.open_flags[0])
    if not graded.is_open:
        return None
    if graded.withholding:
        return set_mark(review)
    if review.stop.number not in graded.unclear:
        review.go_to(review.student)
    return settle_number(review)


def choose_filter(review: Review) -> Choices:
    entries: Entries = [
        (f"{name} ({sum(bool(test(e)) for e in review.grades)})", partial(review.show, name, ""))
        for name, test in FILTERS.items()
    ]
    return _fixed("Show", entries)


def search(review: Review) -> Question:
    text = "Part of a name, a file's name, a seed, a flag, a mistake or a comment. Empty lists all."
    return Question("Search", text, partial(review.show, review.filter), review.search)

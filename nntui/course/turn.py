"""A student's turn at one step: how they have answered, and what they have been told."""

from nntui.course.answers import Verdict, judge
from nntui.course.arithmetic import read_number
from nntui.course.lesson import OWN_BIRTHDAY, Lesson, Step
from nntui.course.outcomes import Event, Outcome, outcome_of
from nntui.course.scene import Scene, written
from nntui.errors import InputError
from nntui.runs import BIRTHDAYS
from nntui.views.facts import Fact, Value
from nntui.views.panel import Panel

DEFAULT_BIRTHDAY = 2512
TABLES = ("table", "working", "detail", "outcome", "p_values", "cost")


def _stated(answer: str) -> Value:
    """A lecturer's own answer. Written as a whole number, it is a count and must be exact."""
    numeral = read_number(answer)
    assert numeral
    return int(answer) if answer.removeprefix("-").isdecimal() else numeral.value


class Turn:
    """A wrong answer earns feedback, a second the hint as well, and a third the worked answer."""

    def __init__(self, lesson: Lesson, step: Step, birthday: int | None = None) -> None:
        self.step = step
        self.scene = scene = Scene(lesson, step, DEFAULT_BIRTHDAY if birthday is None else birthday)
        self.title, self.text, self.question, self.hint, self.worked = map(
            scene.fill, (step.title, step.text, step.question, step.hint, step.worked)
        )
        self.asks_birthday = step.ask == OWN_BIRTHDAY
        self.fact = self._fact()
        self.options = list(self.fact.choices) if self.fact else []
        self.birthday = f"{birthday:04d}" if self.asks_birthday and birthday else ""
        self.misses, self.feedback, self.hinted = 0, "", False
        self.open, self.right, self.missed = bool(step.question), False, False
        self.explored = False  # while the question was open

    def _fact(self) -> Fact | None:
        step, fill = self.step, self.scene.fill
        if step.choices:
            (right,) = (fill(each.text) for each in step.choices if each.right)
            slips = [(fill(each.text), fill(each.say)) for each in step.choices if each.say]
            return Fact(right, (), slips, [fill(each.text) for each in step.choices])
        if not (step.ask or step.answer) or self.asks_birthday:
            return None
        fact = self.scene.fact(step.ask, asked=True) if step.ask else Fact(_stated(step.answer))
        if isinstance(fact.value, str | frozenset) and not fact.choices:
            raise InputError(f"{step.ask!r} can be quoted but not asked for; ask for another fact")
        own = [(self._slip(fact, fill(each.answer)), fill(each.say)) for each in step.mistakes]
        return fact._replace(slips=[*own, *fact.slips])

    @staticmethod
    def _slip(fact: Fact, answer: str) -> Value:
        if isinstance(fact.value, frozenset):
            return frozenset(filter(None, map(str.strip, answer.strip("{}").split(","))))
        if isinstance(fact.value, str):
            return answer
        if (typed := read_number(answer)) is None:
            raise InputError(f"the mistake {answer!r} must be a number, like the answer")
        return typed.value

    @property
    def wants_set(self) -> bool:
        return self.fact is not None and isinstance(self.fact.value, frozenset)

    @property
    def answer(self) -> str:
        return self.step.answer or (written(self.fact.value) if self.fact else self.birthday)

    @property
    def events(self) -> list[Event]:
        """What has happened to the question so far, with whatever closed it last."""
        happened: dict[Event, bool] = {
            "wrong": self.misses > 0,
            "hint": self.hinted,
            "explored": self.explored,
            "right" if self.right else "shown": not self.open,
        }
        return [event for event in happened if happened[event] and self.fact]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.events)

    def panels(self, roomy: bool = False) -> dict[str, Panel]:
        """Where there is room, a lone table gets the plot for company."""
        step, view = self.step, self.scene.view
        # `hide` keeps out of sight what comes later; the fact's own parts show once it is answered.
        view.hidden = {*step.hide, *(self.fact.hides if self.fact and self.open else ())}
        view.highlighted = step.highlight or (step.ask if step.ask in view.parts else "")
        names = step.show if self.open else step.reveal or step.show
        if roomy and len(names) == 1 and names[0] in TABLES:
            names = ("plot", *names)
        return {name: self.scene.panel(name) for name in names}

    def ask_for_help(self) -> None:
        if not self.open:
            return
        if self.hinted or not self.hint:
            self.open = self.asks_birthday
        self.hinted = True

    def submit(self, answer: str | frozenset[str]) -> None:
        outcome, self.feedback = (
            judge(self.fact, answer, self.step.tolerance) if self.fact else self._date(str(answer))
        )
        self.right, self.missed = outcome == "right", outcome == "wrong"
        if self.missed and not self.options:
            self.feedback = f"Not {answer}. {self.feedback}"
        self.misses += self.missed
        self.hinted |= self.misses >= 2
        self.open = not self.right and self.misses < 3

    def _date(self, typed: str) -> Verdict:
        if typed.isascii() and typed.isdigit() and int(typed) in BIRTHDAYS:
            self.birthday = typed
            return Verdict("right")
        return Verdict("again", "That is no date. Type the day and then the month: 7 May is 0705.")

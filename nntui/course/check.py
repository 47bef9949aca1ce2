"""Plays every step of a pack as a student would, and says what would go wrong."""

from nntui.course.card import SMALL_HEIGHT, SMALL_WIDTH, small_height
from nntui.course.lesson import Fault, Lesson, Pack, Step
from nntui.course.turn import DEFAULT_BIRTHDAY, Turn
from nntui.errors import InputError

MOST_PANELS = 2


def check_pack(pack: Pack) -> list[Fault]:
    faults = list(pack.faults)
    for lesson in pack.lessons:
        for step in lesson.steps:
            try:
                play(lesson, step)
            except InputError as error:
                faults.append(Fault(lesson.file, step.name, str(error)))
    return faults


def play(lesson: Lesson, step: Step, birthday: int = DEFAULT_BIRTHDAY) -> None:
    turn = Turn(lesson, step, birthday)
    if turn.fact and not (turn.hint and turn.worked):
        raise InputError("a question needs a `hint` and a `worked` answer; add the missing one")
    if len(set(turn.options)) < len(turn.options):
        raise InputError("two of the `choices` read the same; reword one")
    turn.hinted = True
    turn.feedback = (
        max((why for _, why in turn.fact.slips), key=len, default="x") if turn.fact else ""
    )
    _draw(turn)
    if turn.fact is None:
        return
    answer = turn.fact.value
    turn.submit(answer if isinstance(answer, frozenset) else turn.answer)
    if not turn.right:
        raise InputError(
            f"the answer {turn.answer} is not accepted; use an example with rounder numbers"
        )
    _draw(turn)


def _draw(turn: Turn) -> None:
    panels = turn.panels()
    if len(panels) > MOST_PANELS:
        raise InputError(f"only {MOST_PANELS} panels fit an 80×24 terminal; show fewer")
    for panel in panels.values():
        panel.lines(SMALL_WIDTH, 9)
    room = SMALL_HEIGHT if panels else 22
    if (height := small_height(turn)) > room:
        raise InputError(
            f"the words take {height} lines of an 80×24 terminal, and {room} fit; shorten them "
            "or split the step"
        )

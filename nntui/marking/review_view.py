"""What the marker sees of a class, and of one student."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.mistakes import ids
from nntui.diagnosis.wording import SIGNS
from nntui.marking.decisions import CONFIRMED, LIFTED, Key
from nntui.marking.grades import OUTDATED, Graded, State
from nntui.marking.review import Stop
from nntui.marking.submission import Flag, Submission
from nntui.report.blocks import Code, Heading, Paragraph, Table
from nntui.text import brief, cells, listing, printable, shortened
from nntui.views.lines import clickable, line
from nntui.views.panel import Body, Grid, Panel, Part, Prose

TALL = 12  # lines
ROLES = {"correct": "good", "wrong": "bad", "unclear": "callout", "missing": "muted"}
STATES: dict[State, tuple[str, str, str]] = {
    "decide": ("!", "callout", "to decide"),
    "look": ("○", "accent", "to look at"),
    "ready": ("·", "muted", "all right"),
    "done": ("●", "good", "done"),
}


def tally(grades: Sequence[Graded]) -> Text:
    """It is also the key to the signs in the list."""
    counts = Counter(each.state for each in grades)
    shown = [(counts[state], *words) for state, words in STATES.items() if counts[state]]
    return Text("  ").join(line((sign, role), f" {n} {words}") for n, sign, role, words in shown)


def class_row(graded: Graded, width: int) -> list[Text]:
    """A long name keeps its end, where Moodle's number is."""
    marked, (sign, role, _) = graded.marked, STATES[graded.state]
    name = printable(marked.submission.id)
    if cells(name) > width:
        name = shortened(name, width - cells(name[-7:])) + name[-7:]
    verdicts = [marked.numbers[number].verdict for number in marked.asked]
    mark = line("?" if graded.mark is None else brief(graded.mark, 2))
    mark.align("right", 5)
    return [line((sign, role), " ", name), line(*((SIGNS[v], ROLES[v]) for v in verdicts)), mark]


def mark_in_words(graded: Graded) -> str:
    if graded.mark is None:
        return f"no mark yet · {brief(graded.total, 2)} so far"
    return f"mark {brief(graded.mark, 2)}" + " · done" * (graded.state == "done")


def student_panel(graded: Graded, flags: Sequence[Flag], stop: Stop) -> Panel:
    """`flags` are all that were raised, the lifted ones too."""

    def body(width: int, height: int) -> Body:
        # In a short panel each warning has one line, or it would push the candidates out.
        return [
            *(Prose(each) if height >= TALL else each for each in _warnings(graded, flags)),
            _numbers(graded, stop, width),
            *map(Prose, _about_number(graded, stop)),
            *map(Prose, _details(graded)),
        ]

    return Panel(shortened(printable(graded.marked.submission.id)), body, mark_in_words(graded))


def _warnings(graded: Graded, flags: Sequence[Flag]) -> Iterator[Text]:
    if graded.is_outdated:
        yield line((f"! {OUTDATED}", "callout"))
    if (problem := graded.marked.submission.problem) and not graded.withholding:
        role = "muted" if graded.is_outright else "callout"
        yield line((f"! It could not be read: {printable(problem)}.", role))
    for flag in flags:
        ruling = graded.decisions.get(Key("flag", flag.name))
        role = {LIFTED: "muted", CONFIRMED: "warning"}.get(ruling, "callout")
        yield line((f"{f'{ruling}:' if ruling else '!'} {printable(flag.fact)}", role))


def _numbers(graded: Graded, stop: Stop, width: int) -> Grid:
    roomy = width >= 60

    def row(number: Quantity) -> list[Text]:
        verdict, claim, expected, *_ = graded.marked.numbers[number]
        # In full, the word would leave no room for the digits.
        text = claim.text.replace("accuracy", "acc") if claim else verdict
        given = shortened(printable(text), max(width - 50, 10))
        title = number.title if roomy else number.column.replace("_", " ")
        chosen = number == stop.number
        by_marker = graded.decisions.get(Key("number", number.column))
        return [
            line(("▸ " if chosen else "  ", "key"), (title, "key" if chosen else "")),
            line(
                (
                    f"{SIGNS[verdict]} {'no marks' if graded.is_refused(number) else given}",
                    ROLES[verdict],
                ),
                ("*" if by_marker else "", "accent"),
            ),
            line((f"{expected.value:.6f}" if expected else "", "muted")),
        ]

    asked = graded.marked.asked
    actions = [f"choose_number({at})" for at in range(len(asked))]
    return Grid(["", "theirs", "ours"], [*map(row, asked)], "<<<", None, actions)


def _about_number(graded: Graded, stop: Stop) -> Iterator[Text]:
    _, claim, _, remark, candidates = graded.marked.numbers[stop.number]
    source = claim.source if claim else ""
    for at, each in enumerate(candidates, start=1):
        value = printable(each.text), "highlight" if at == stop.candidate else ""
        option = line("  ", (str(at), "key"), " ", value, (f" {printable(each.source)}", "muted"))
        yield clickable(option, f"pick({at})")
    if about := "; ".join(filter(None, [source, remark])):
        yield line(("▸ ", "key"), (printable(about), "muted"))


def _details(graded: Graded) -> Iterator[Text]:
    def entry(label: str, text: str) -> Text:
        return line((f"{label} ", "muted"), printable(text))

    marked = graded.marked
    splits = {name: setup.description() for name, setup in marked.setups.items()}
    for text in dict.fromkeys(splits.values()):
        names = [name for name in splits if splits[name] == text]
        by_marker = any(graded.decisions.get(Key("split", name)) for name in names)
        label = "split" if len(names) == len(splits) else listing(names)
        yield entry(label, text + "*" * by_marker)
    if marked.explanations:
        yield entry("fits", " + ".join(ids(marked.explanations[0])))
    for numbers, stack, _ in () if marked.explanations else marked.causes:
        yield entry("fits", f"{' + '.join(ids(stack))}, for {listing([n.title for n in numbers])}")
    titles = {number.title for number in marked.asked}
    if added := [
        f"{brief(marks, 2)} {name}" for name, marks, _ in graded.parts() if name not in titles
    ]:
        yield entry("with", ", ".join(added))
    yield from (entry("comment", text) for text in graded.comments)
    yield from (entry("note", text) for text in marked.submission.notes)
    yield from (entry("file", f"{n}: {use}") for n, use in marked.submission.files if use != "read")


def files_panel(submission: Submission) -> Panel:
    """In place of a notebook."""
    files = [Prose(printable(f"{name}: {use}")) for name, use in submission.files]
    return Panel("Handed in", [Prose(line(("There is no notebook to show.", "muted"))), *files])


def feedback_panel(graded: Graded) -> Panel:
    """Commands are wrapped here, since the panel is narrow."""
    parts: list[Part] = []
    for block in graded.feedback():
        match block:
            case Heading(text):
                parts.append(Prose(line((printable(text), "strong"))))
            case Paragraph(text):
                parts.append(Prose(printable(text)))
            case Code(text):
                parts += [Prose(line((printable(each), "accent"))) for each in text.splitlines()]
            case Table(_, rows):
                for first, *others in rows:
                    rest = printable("  ".join(others))
                    parts.append(Prose(line((f"{printable(first)}: ", "muted"), (rest, "accent"))))
        parts.append(line())
    return Panel("Feedback, as the student gets it", parts[:-1])

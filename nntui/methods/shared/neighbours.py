"""The panel of nearest neighbours and their vote."""

from rich.text import Text

from nntui.engine.arrays import Ints
from nntui.engine.neighbours import Neighbours
from nntui.engine.voting import Vote
from nntui.methods.shared.neighbourhood import image_lines
from nntui.text import brief, number
from nntui.views.base import View
from nntui.views.lines import Piece, badge, bar, line, wrap
from nntui.views.panel import Body, Grid, Panel

LISTED = 20


def coordinates(view: View, row: int) -> str:
    """Where a sample is, if that is short enough to say."""
    values = view.dataset.features[row]
    if len(values) > 2:
        return ""
    return brief(values[0]) if len(values) == 1 else f"({brief(values[0])}, {brief(values[1])})"


def neighbours_panel(view: View, row: int, train: Ints, found: Neighbours, k: int) -> Panel:
    """`found` holds one test sample, the one in `row` of the data set."""
    rows_found, labels = train[found.positions[0]], view.dataset.labels
    voting = Vote(labels[rows_found[None, :k]])
    tied, tally = found.tied()[0], voting.tally()
    places = list(range(len(tied)))
    farthest = found.distances[0, -1] or 1.0
    measured = "distance" if view.plane.features is view.dataset.features else "scaled d."
    unsolved = "nearest" in view.hidden
    if unsolved:  # the order would give the answer away
        places.sort(key=lambda place: rows_found[place])

    def entry(place: int, name_width: int, with_place: bool, bar_width: int) -> list[Piece]:
        neighbour = int(rows_found[place])
        votes = place < k and not unsolved and (k > 1 or "prediction" not in view.hidden)
        distance = (number(found.distances[0, place]), "strong" if votes else "")
        return [
            ("▸" if votes else "", "accent"),
            str(neighbour),
            badge(view.dataset, labels[neighbour], name_width),
            coordinates(view, neighbour) if with_place else "",
            view.part("distances", distance),
            ("tie" if tied[place] and "distances" not in view.hidden else "", "warning"),
            (bar(found.distances[0, place] / farthest, bar_width), "faint")
            if bar_width > 3
            else "",
        ]

    def vote(width: int) -> list[Text]:
        winner = view.part("prediction", badge(view.dataset, tally[0][0]))
        if k == 1 or "prediction" in view.hidden:
            first = ", first in a tie" if tied[0] and not view.hidden else ""
            return wrap(line(("predicts ", "muted"), winner, (first, "warning")), width)
        counts = [line(badge(view.dataset, label, 10), f" {n}  ") for label, n in tally[:3]]
        reason = ", nearest in a tie" if voting.tied[0] else ""
        return [
            line(("votes ", "muted"), *counts),
            *wrap(line(("predicts ", "muted"), winner, (reason, "warning")), width),
        ]

    def draw(width: int, height: int) -> Body:
        above = vote(width)
        if not unsolved:
            near = [number(each, 1) for each in found.distances[0]]
            images = image_lines(view, [row, *rows_found], [("◎", "test"), *near], width)
            above = [*images, *above]
        room = max(height - 1 - len(above), 1)
        shown = places if room < min(k, len(places)) or unsolved else places[:room]
        widest = max(len(coordinates(view, train[at])) for at in found.positions[0])
        names = min(14, max(5, *map(len, view.dataset.class_names)))
        with_place = 0 < widest <= width - 20 - names
        header = ["", "row", "label", "at" * with_place, measured, "", ""]
        bar_width = 0 if view.hidden or with_place else min(width - 42, 24)
        rows = [entry(place, min(14, max(5, width - 25)), with_place, bar_width) for place in shown]
        table = Grid(header, rows, "<><<><<", gap=None)
        return [*above, table] if height > len(above) + 1 or not view.dataset.image_shape else above

    at = coordinates(view, row)
    on_paper = view.dataset.split and not view.dataset.has_test_file
    title = f"Nearest to ◎ at {at}" if at and on_paper else f"Neighbours of ◎, row {row}"
    order = "" if view.dataset.split else "shuffled "
    marked = "▸ marks the nearest" if k == 1 else f"▸ marks the {k} that vote"
    note = f"ties go by {order}row order" if tied[k - 1] else marked
    return Panel(
        title, draw, note * (not unsolved), pinned=(2 + (k > 1)) * (not view.dataset.image_shape)
    )

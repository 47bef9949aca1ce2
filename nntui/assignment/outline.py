"""An assignment read back to its author."""

from nntui.assignment.scheme import Assignment
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.text import listing, shell_command

CAPPED = {
    "extras": "The extras earn",
    "library_only": "Work that only calls a library earns",
    "total": "The whole earns",
}


def outline(assignment: Assignment) -> list[Block]:
    data = [[name, each.description()] for name, each in assignment.datasets.items()]
    marks = [
        [each.title, each.column, f"{assignment.worth(each):g}"] for each in assignment.numbers
    ]
    marks += [[f"extra: {name}", "", f"{each:g}"] for name, each in assignment.extras.items()]
    rules = [f"Full marks are {assignment.full_marks:g}."]
    for group in assignment.alternatives:
        names = [f"the {assignment.quantity('', k).what}" for k in group]
        rules.append(f"Of {listing(names)}, only the one that earns most counts.")
    rules += [f"{CAPPED[name]} at most {most:g}." for name, most in assignment.caps.items()]
    settings = " ".join(assignment.settings.arguments()) or "the defaults"
    key = shell_command(["nntui", *assignment.arguments, "--report", "--seed", "all"])
    return [
        Heading(f"✓ {assignment.title}"),
        Table(["data set", "size"], data, 2),
        Table(["result", "column", "marks"], marks, 2),
        Paragraph(" ".join(rules)),
        Paragraph(f"Settings: {settings}."),
        Table([], [["The answer key:", key]], 2),
    ]

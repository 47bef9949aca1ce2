"""What goes back to students: text, a page each in Moodle's feedback zip, or Gradescope's file."""

import io
import json
import re
import zipfile
from collections.abc import Sequence

from nntui.marking.feedback import feedback_lines
from nntui.marking.grades import Graded
from nntui.report.blocks import Block, Heading, Table
from nntui.report.html import as_html, as_page

UNDECIDED = "This work is waiting for the marker, so it has no mark yet."


def mark_line(graded: Graded) -> str:
    full = graded.marked.submission.assignment.full_marks
    return UNDECIDED if graded.mark is None else f"Mark: {graded.mark:g} out of {full:g}."


def student_page(graded: Graded) -> str:
    parts = [[name, f"{earned:g}", f"{most:g}"] for name, earned, most in graded.parts()]
    blocks: list[Block] = [Heading(mark_line(graded)), Table(["", "marks", "out of"], parts)]
    title = graded.marked.submission.assignment.title
    return as_page(title, as_html([*blocks, *graded.feedback()]))


def feedback_zip(grades: Sequence[Graded]) -> bytes:
    """Those without a mark are left out. The same marks give the same bytes."""
    packed, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(packed, "w") as archive:
        for graded in (each for each in grades if each.mark is not None):
            submission = graded.marked.submission
            # Whoever unpacks it must not be led out of its folder.
            folder = re.sub(r'[/\\:*?"<>|]|^\.*$', "_", submission.folder or submission.id)
            while folder.casefold() in taken:
                folder += "_"
            taken.add(folder.casefold())
            entry = zipfile.ZipInfo(f"{folder}/feedback.html")
            archive.writestr(entry, student_page(graded), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def gradescope_results(graded: Graded) -> str:
    """With no mark there is no score anywhere, since Gradescope would add up the tests'."""
    if graded.mark is None:
        return json.dumps({"output": UNDECIDED, "output_format": "text", "tests": []}) + "\n"
    verdicts = {number.title: each for number, each in graded.marked.numbers.items()}
    tests = [
        {
            "name": name,
            "score": earned,
            "max_score": most,
            "output": verdicts[name].verdict if name in verdicts else "from the marker",
        }
        for name, earned, most in graded.parts()
    ]
    output = "\n".join(feedback_lines(graded.feedback()))
    results = {"score": graded.mark, "output": output, "output_format": "text", "tests": tests}
    return json.dumps(results) + "\n"

"""The glossary and the formula sheet, to print."""

from nntui.course.glossary import Glossary
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.report.html import as_html, as_page
from nntui.report.text import as_markdown, as_text

TITLE = "Glossary and formula sheet"


def sheet(glossary: Glossary, kind: str) -> str:
    blocks: list[Block] = []
    parts = ("Glossary", "term", "meaning"), ("Formulas", "what", "formula")
    for (title, *header), entries in zip(parts, glossary, strict=True):
        blocks.append(Heading(title))
        if kind == "text":  # its tables do not wrap
            blocks += [Paragraph(f"{e.name} (lesson {e.lesson}): {e.text}") for e in entries]
        else:
            rows = [[e.name, e.text.replace("\n", " "), str(e.lesson)] for e in entries]
            blocks.append(Table([*header, "lesson"], rows, 2))
    if kind == "html":
        wrapping = "<style>td{white-space:normal!important;vertical-align:top}</style>"
        names = "<style>td:first-child{font-weight:600;overflow-wrap:normal}</style>"
        return as_page(TITLE, wrapping + names + as_html(blocks))
    return f"# {TITLE}\n\n{as_markdown(blocks)}" if kind == "markdown" else as_text(blocks)

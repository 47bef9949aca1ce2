"""An exam paper, as the blocks of a report."""

from collections.abc import Iterator
from itertools import cycle, groupby, islice
from string import ascii_lowercase

from nntui.course.revision.example import Random, pick
from nntui.course.revision.questions import draw, part_of
from nntui.course.revision.templates import Template, Topic, topics
from nntui.report.blocks import Block, Heading, Paragraph
from nntui.report.html import as_html, as_page
from nntui.report.text import as_markdown
from nntui.text import counted

ON_ONE_TOPIC = 4  # questions
NUMERALS = ("i", "ii", "iii", "iv")
# A report's tables are printed small and tight. These are read number by number.
TABLES = """<style>@media print{section table{font-size:10pt!important}
section td,section th{padding:.2em .8em!important}}</style>"""


def chosen(seed: int, topic: Topic | None) -> list[Template]:
    if topic:
        templates = list(islice(cycle(topic.templates), ON_ONE_TOPIC))
        return [  # a choice among sentences would be the same the second time
            each._replace(parts=tuple(part for part in each.parts if not part.right))
            if each in templates[:at]
            else each
            for at, each in enumerate(templates)
        ]
    random = Random(seed)
    in_order = sorted(topics().values(), key=lambda each: each.section)
    sections = groupby(in_order, lambda each: each.section)
    return [pick(random, pick(random, [*section]).templates) for _, section in sections]


def _marks(*templates: Template) -> str:
    return counted(sum(part.marks for each in templates for part in each.parts), "mark")


def question(template: Template, seed: int, number: int, answers: bool) -> Iterator[Block]:
    random = Random([seed, number])
    example = draw(template, random)
    yield Heading(f"Question {number}. {template.title} ({_marks(template)})")
    yield Paragraph(example.fill(template.text))
    yield from example.given
    yield Paragraph(example.fill(" ".join(["Definitions.", *template.definitions])))
    unseen = dict(example.working)
    for letter, each in zip(ascii_lowercase, template.parts, strict=False):
        part = part_of(each, example, random)
        asked = f"({letter}) {part.question} ({counted(each.marks, 'mark')})"
        yield Heading(asked, minor=True) if answers else Paragraph(asked)
        answer = part.answer
        if each.right:
            choices = {
                text: f"({numeral}) {text}"
                for numeral, text in zip(NUMERALS, part.fact.choices, strict=False)
            }
            yield from (Paragraph(f"\u2003\u2003{text}") for text in choices.values())
            answer = choices[answer]
        if answers:
            yield Paragraph(f"Answer: {answer}", warning=True)
            yield from (unseen.pop(name) for name in each.working if name in unseen)
            yield Paragraph(part.worked)


def paper_text(seed: int, topic: Topic | None, answers: bool, html: bool) -> str:
    templates = chosen(seed, topic)
    title = f"Paper {seed}{f': {topic.title}' if topic else ''}{', with answers' * answers}"
    rubric = (
        f"Answer all {len(templates)} questions, for {_marks(*templates)} in all. Show your "
        "working. You need no calculator: give whole numbers, fractions or exact decimals."
    )
    sections: list[list[Block]] = [[Paragraph(rubric)]]
    sections += ([*question(each, seed, at, answers)] for at, each in enumerate(templates, 1))
    if html:  # a question stays on one sheet, so that its data are in sight
        kept = "" if answers else ' style="break-inside:avoid"'
        body = (f"<section{kept}>{as_html(each)}</section>" for each in sections)
        return as_page(title, "\n".join([TABLES, *body]))
    return f"# {title}\n\n" + "\n".join(map(as_markdown, sections))

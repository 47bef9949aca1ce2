"""The choices that a user can make about how a file is read."""

import re
from dataclasses import dataclass, replace

from nntui.errors import InputError, Remedy
from nntui.text import listing

SPACES = " "  # as a separator: any run of white space
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": SPACES}
DECIMAL_MARKS = {"point": ".", "comma": ","}
# Remedies for a table that is meant for the other kind of method.
REGRESS, CLASSIFY = Remedy("regression"), Remedy("classification")


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name, or by its position from 0. None means: find out."""

    label_column: str | None = None
    ignore_columns: tuple[str, ...] = ()
    keep_columns: tuple[str, ...] = ()
    header: bool | None = None
    separator: str | None = None  # a name in SEPARATORS, or one character
    decimal: str | None = None  # a name in DECIMAL_MARKS
    drop_incomplete: bool = False
    labels: str | None = None  # this and the next two are paths
    test_dataset: str | None = None
    test_labels: str | None = None
    regression: bool = False  # the label is a number to predict; the command says so, not an option

    def separator_character(self) -> str | None:
        if self.separator is None:
            return None
        character = {**SEPARATORS, "\\t": "\t"}.get(self.separator.lower(), self.separator)
        if len(character) != 1 or character.isalnum() or character in '"\r\n.+-':
            choices = listing([*SEPARATORS, "one punctuation mark"], "or")
            raise InputError(f"--separator must be {choices}, not {self.separator!r}")
        return character

    def arguments(self) -> list[str]:
        """The command-line words for these options."""
        values = [
            ("--labels", self.labels),
            ("--test-dataset", self.test_dataset),
            ("--test-labels", self.test_labels),
            ("--label-column", self.label_column),
            *(("--ignore-column", column) for column in self.ignore_columns),
            *(("--keep-column", column) for column in self.keep_columns),
            ("--separator", self.separator),
            ("--decimal", self.decimal),
        ]
        words = [word for name, value in values if value is not None for word in (name, value)]
        if self.header is not None:
            words.append("--header" if self.header else "--no-header")
        return [*words, "--drop-incomplete"] if self.drop_incomplete else words

    def following(self, *remedies: Remedy) -> "ReadOptions":
        """These options with the remedies taken, as far as they name all that they need."""
        new = self
        for option, value in remedies:
            ignored = tuple(each for each in new.ignore_columns if each != value)
            kept = tuple(each for each in new.keep_columns if each != value)
            if option == "--drop-incomplete":
                new = replace(new, drop_incomplete=True)
            elif option in ("--header", "--no-header"):
                new = replace(new, header=option == "--header")
            elif value and option == "--decimal":
                new = replace(new, decimal=value)
            elif value and option == "--label-column":
                new = replace(new, label_column=value, ignore_columns=ignored)
            elif value and option == "--ignore-column":
                new = replace(new, ignore_columns=(*ignored, value), keep_columns=kept)
            elif value and option == "--keep-column":
                new = replace(new, ignore_columns=ignored, keep_columns=(*kept, value))
        return new


DETECT = ReadOptions()


class FileProblems(InputError):
    """All that is wrong with a file, and the options that read it, if any do."""

    def __init__(
        self,
        source: str,
        problems: list[InputError],
        working: ReadOptions | None,
        needs_editing: bool,
    ) -> None:
        super().__init__("\n".join(map(str, problems)), *problems[0].remedies)
        self.source, self.problems = source, problems
        self.working, self.needs_editing = working, needs_editing

    def causes(self) -> list[str]:
        """The messages, without the file's name at the start of each."""
        start = re.compile(rf"^{re.escape(self.source)}[,:] ")
        return [start.sub("", str(problem)) for problem in self.problems]

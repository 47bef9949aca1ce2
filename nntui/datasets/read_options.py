"""The choices that a user can make about how a file is read."""

from dataclasses import dataclass

from nntui.errors import InputError
from nntui.text import listing

SPACES = " "  # as a separator: any run of white space
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": SPACES}
DECIMAL_MARKS = {"point": ".", "comma": ","}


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


DETECT = ReadOptions()

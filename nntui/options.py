"""Settings declared once, for the command line, the app's form and lesson files alike."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, Self

from nntui.errors import InputError
from nntui.numerals import read_numeral, read_whole
from nntui.text import listing


class Kind(NamedTuple):
    """The values that an option takes. `parse` raises ValueError on any other."""

    parse: Callable[[str], Any]
    expected: str
    choices: tuple[str, ...] = ()


class Option(NamedTuple):
    label: str
    help: str
    kind: Kind


def option(default: Any, label: str, help: str, kind: Kind) -> Any:
    """Declare a field of an `Options` class."""
    return field(default=default, metadata={"option": Option(label, help, kind)})


def checked(convert: Callable[[str], Any], accept: Callable[[Any], bool], expected: str) -> Kind:
    def parse(text: str) -> Any:
        if not accept(value := convert(text)):
            raise ValueError(text)
        return value

    return Kind(parse, expected)


def whole(least: int, most: int) -> Kind:
    return checked(
        read_whole, lambda n: least <= n <= most, f"a whole number from {least} to {most:,}"
    )


def one_of(values: Iterable[object]) -> Kind:
    by_text = {as_text(value): value for value in values}
    known = checked(lambda text: text.lower().replace("∞", "inf"), by_text.__contains__, "")
    return Kind(lambda text: by_text[known.parse(text)], listing([*by_text], "or"), (*by_text,))


def optional(kind: Kind) -> Kind:
    return Kind(lambda text: kind.parse(text) if text else None, kind.expected)


def decimal(text: str) -> float:
    return read_numeral(text).value


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).removesuffix(".0" if type(value) is float else "")


SWITCH = one_of([False, True])
SHARE = checked(decimal, lambda share: 0 < share < 1, "a number between 0 and 1")
PART = checked(
    decimal, lambda size: 0 < size < 1 or (size >= 1 and size % 1 == 0), "a share, or a count"
)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Options:
    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    def values(self) -> dict[str, Any]:
        return dict(vars(self))

    def updated(self, given: Mapping[str, object]) -> Self:
        """A copy with new values, each checked as if it had been typed."""
        declared, changes = self.declared(), {}
        for name, value in given.items():
            if name not in declared:
                raise InputError(f"there is no setting {name!r}; use {', '.join(declared)}")
            kind, text = declared[name].kind, as_text(value).strip()
            try:
                changes[name] = kind.parse(text)
            except ValueError:
                raise InputError(f"{flag(name)} must be {kind.expected}, not {text!r}") from None
        return replace(self, **changes)

    def arguments(
        self, names: Iterable[str] | None = None, defaults: "Options | None" = None
    ) -> list[str]:
        """The command-line words for those of these settings that are not at their defaults."""
        words, defaults = [], defaults or type(self)()
        for name in self.declared() if names is None else names:
            value = getattr(self, name)
            if value == getattr(defaults, name):
                continue
            if isinstance(value, bool):
                words.append(flag(name if value else f"no_{name}"))
            else:
                words += [flag(name), as_text(value)]
        return words

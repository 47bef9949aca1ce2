"""Stand-ins for the signs that a terminal's font may lack. Each takes one cell."""

import os

# Cascadia, the font of Windows Terminal, has no ballot cross; these others are as rare.
USUAL = str.maketrans("✗✚⋄˖", "×+◊+")


def _dots(pattern: int) -> str:
    upper, lower = pattern & 0b00011011, pattern & 0b11100100
    return "·" if upper and lower else "'" if upper else "." if lower else " "


# Consolas has no braille, and few shapes and blocks.
PLAIN = (
    USUAL
    | {0x2800 + pattern: ord(_dots(pattern)) for pattern in range(256)}
    | str.maketrans("◎◉◆◇△▽▵▿▴▸▶◂✓‖⏎⌫⌈⌉∓₀₁₂′", "@@♦◊^v^v^►►◄√|¶←[]±012'")
    | str.maketrans("▁▂▃▅▆▇━╸╭╮╰╯", "__▄▄██=-┌┐└┘")
)


def wants_plain() -> bool:
    return os.environ.get("NNTUI_PLAIN", "0") not in ("", "0")

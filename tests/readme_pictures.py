"""Make the README's pictures from real frames of the app: `python -m tests.readme_pictures`."""

import asyncio
import os
import tempfile
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from nntui.ui.screens.explorer import Explorer
from nntui.views.base import Place
from tests.driving import request_for, using

DOCS = Path(__file__).parents[1] / "docs"
WIDE, TALL = 9, 18  # a cell, in pixels
SECONDS_A_STAGE = 4


@cache
def typeface(bold):
    name = f"DejaVuSansMono{'-Bold' * bold}.ttf"
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", name), 15)


def paint_sign(pen, left, top, sign, colour, bold):
    """A terminal draws braille and blocks itself, so that they join up."""
    code = ord(sign)
    if code >> 8 == 0x28:
        for bit, place in enumerate([0, 2, 4, 1, 3, 5, 6, 7]):
            x, y = left + 1 + place % 2 * WIDE // 2, top + 1 + place // 2 * TALL // 4
            if code >> bit & 1:
                pen.rectangle((x, y, x + 1, y + 1), colour)
    elif "▁" <= sign <= "█":
        height = round(TALL * (code - ord("▁") + 1) / 8)
        pen.rectangle((left, top + TALL - height, left + WIDE - 1, top + TALL - 1), colour)
    else:
        pen.text((left, top), sign, colour, typeface(bold))


def frame(app):
    picture = Image.new("RGB", (app.size.width * WIDE, app.size.height * TALL))
    pen = ImageDraw.Draw(picture)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        signs = [(sign, segment.style) for segment in strip for sign in segment.text]
        for column, (sign, style) in enumerate(signs):
            colours = [
                each.get_truecolor() for each in (style.color or style.bgcolor, style.bgcolor)
            ]
            ink, paper = colours[:: -1 if style.reverse else 1]
            left, top = column * WIDE, row * TALL
            pen.rectangle((left, top, left + WIDE, top + TALL), paper)
            paint_sign(pen, left, top, sign, ink, bool(style.bold))
    return picture


async def main():
    def explorer(*place):
        return lambda: Explorer(request_for(seed=2512), Place(*place))

    async with using(explorer(33), (136, 38)) as user:
        await user.press("right")
        frame(user.app).quantize().save(DOCS / "stepper.png", optimize=True)
    async with using(explorer(34, 3, 1), (96, 27)) as user:
        frames = []
        for _ in user.app.screen.stages:
            frames.append(frame(user.app).quantize(64))
            await user.press("right")
    timing = {"duration": 1000 * SECONDS_A_STAGE, "loop": 0}
    frames[0].save(DOCS / "walk.gif", save_all=True, append_images=frames[1:], **timing)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NNTUI_DATA_DIR"] = folder
        asyncio.run(main())

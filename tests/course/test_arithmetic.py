"""Sums as answers."""

import math
import random
from fractions import Fraction

import pytest

from nntui.course.answers import judge
from nntui.course.arithmetic import read_number
from nntui.engine.shares import Share
from nntui.views.facts import Fact


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (3 / 7, ["1/7 + 2/7", "(2+1)/7", "1 − 4÷7", "3 out of 7", "[1+2]/7", "6/7/2"]),
        (5, ["√(9+16)", "sqrt(3^2 + 4**2)", "SQRT 25", "√(3²+4²)", "√9+2", "2×2,5", "25^0.5"]),
        (9, ["3^2", "3²", "(-3)^2", "3·3", "--9"]),
        (-9, ["-3^2", "- 9", "3*-3"]),
        (512, ["2^3^2"]),
        (0.5, ["½", "2^-1", "2⁻¹", "25% + 25 %", "1e-1*5"]),
        (math.sqrt(8), ["2√2", "√32/2"]),
        (16800, ["16 800", "150 * 112", "8 400*2"]),
        (math.inf, ["4/0", "1+∞", "4/(2-2)"]),
    ],
)
def test_values(value, texts):
    assert [read_number(each).value for each in texts] == pytest.approx([value] * len(texts))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            "1+",
            "(1",
            "1)",
            "()",
            "*2",
            "1 1/2",
            "1½",
            "1/2√2",
            "√-1",
            "0/0",
            "inf-inf",
            "2(3)",
        ],
        *["9^9^9", "1e308*10", "0^-1", "abs(1)", "__import__('os')", "(" * 99, "1+" * 60 + "1"],
    ],
)
def test_what_is_no_sum_costs_no_attempt(text):
    assert judge(Fact(1.5), text).outcome == "again"


def test_random_sums_agree_with_exact_arithmetic():
    pick = random.Random(0)

    def term():
        a, b, c = (pick.randint(1, 20) for _ in range(3))
        return pick.choice(
            [(f"{a}/{b}*{c}", Fraction(a * c, b)), (f"({a}-{b})^2/{c}", Fraction((a - b) ** 2, c))]
        )

    for _ in range(300):
        (a, x), (b, y), (c, z) = term(), term(), term()
        assert read_number(f"{a} - {b}+{c}").value == pytest.approx(float(x - y + z))


@pytest.mark.parametrize(
    ("value", "text", "outcome"),
    [
        (Share(6, 7), "0.143 * 6", "right"),
        (Share(3, 7), "0.143+0.286", "right"),
        (2.0, "2.83/1.41", "right"),
        (Share(1, 7), "0.5*0.3", "wrong"),
        (Share(6, 113), "(5+1)/112", "wrong"),
        (8400, "16,800/2", "right"),
    ],
)
def test_rounded_parts_are_allowed_for_and_exact_ones_are_not(value, text, outcome):
    assert judge(Fact(value), text).outcome == outcome

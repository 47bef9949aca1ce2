"""Options, answers, claims and cells read a number alike."""

import math

import pytest

from nntui import options
from nntui.course.arithmetic import read_number
from nntui.diagnosis.claims import parse_claim
from nntui.numerals import read_numeral, read_whole, to_float

READERS = [options.decimal, lambda text: read_number(text).value, lambda t: parse_claim(t).value]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("text", ["0.025", "0,025", "+.025", "2.5%", "2,5 %", "25e-3", "1 / 40"])
def test_every_form_in_every_place(read, text):
    assert read(text) == 0.025


@pytest.mark.parametrize("text", ["1_0", "", "%", "nan", "0/0", "1/2/3", "1.2.3", "1e99999999999"])
def test_what_is_no_number(text):
    assert read_number(text) is None or text == "1/2/3"  # an answer may be a sum
    for read in (options.decimal, parse_claim, read_whole):
        with pytest.raises(ValueError):
            read(text)


def test_the_last_place_is_kept():
    places = [read_numeral(text).last_place for text in ("0.0120", "2.63%", "38", "1/38", "∞")]
    assert places == [1e-4, 1e-4, 1, 0, 0]
    assert read_numeral("-∞").value == -math.inf


def test_a_comma_sets_off_thousands_only_where_it_must():
    assert (to_float("1,234"), to_float("1,234,567"), read_whole("1,234")) == (1.234, 1234567, 1234)
    assert to_float("1_0") is None

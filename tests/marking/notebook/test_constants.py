"""Seeds that are made from constants."""

import pytest

from nntui.marking.submission import Doubt
from tests.marking.notebook.test_notebooks import read
from tests.students import code

GIVEN = "d, m, dob = 7, 5, '07/05/2003'\nborn = datetime.date(2003, m, day=d)\n"
SEED = "train_test_split(X, y, random_state={})"


def split(source):
    return read(code(GIVEN + source)).splits["iris"]


@pytest.mark.parametrize(
    "seed",
    [
        "d * 100 + m",
        "7052003 // 10000",
        "int(f'{d:02d}{m:02d}')",
        "int(f'{d:02d}{m:02d}2003'[:4])",
        "int('%02d%02d' % (d, m))",
        "int('{}{:0>2}'.format(d, m))",
        "int(str(d) + str(m).zfill(2))",
        "int(str(d) + str(m).rjust(2, '0'))",
        "int(dob.replace('/', '')[:4])",
        "int(dob[1] + dob[3:5])",
        "int(''.join(dob.split('/')[:2]))",
        "[*map(int, dob.split('/'))][0] * 100 + 5",
        "int(born.strftime('%d%m'))",
        "int(f'{born:%d%m}')",
        "born.day * 100 + datetime.strptime(dob, '%d/%m/%Y').month",
        "705 if d == 7 else 1",
    ],
)
def test_a_seed_is_worked_out(seed):
    assert split(SEED.format(seed)).seed == 705


@pytest.mark.parametrize(
    "source",
    [
        "def go(**more): train_test_split(X, y, **more)\ngo(random_state=705, test_size=0.3)",
        "a, b = {'random_state': 705}, dict(test_size=0.3)\ntrain_test_split(X, **a, **b)",
        "cut = partial(train_test_split, random_state=705)\ncut(X, y, test_size=0.3)",
    ],
)
def test_settings_are_passed_on(source):
    assert split(source)[:2] == (705, 0.3)


@pytest.mark.parametrize(
    "seed",
    [
        "int(f'{d}{month()}')",
        "int(f'{d}{m:0{width}d}')",
        "int(layout.format(d))",
        "int('1' * 3)",
        "int(date.today().strftime('%d%m'))",
        "int(date(2003, 13, 7).strftime('%d%m'))",
        "int(dob)",
        "int('7'.zfill(9999999999))",
        "int(f'{d:09999999999d}')",
        "int(born.strftime('%9999999999d'))",
        "705, **settings()",
    ],
)
def test_what_is_not_known_is_not_guessed(seed):
    assert isinstance(split(SEED.format(seed)), Doubt)

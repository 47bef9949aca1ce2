"""Tables whose label is a number to predict."""

import pytest

import nntui
from nntui.datasets import ReadOptions, load
from nntui.errors import InputError


@pytest.fixture
def read(tmp_path):
    def reading(text, **options):
        for name in ("labels", "test_dataset"):
            if name in options:
                (tmp_path / name).write_text(options[name])
                options[name] = str(tmp_path / name)
        (tmp_path / "t.csv").write_text(text)
        return load(str(tmp_path / "t.csv"), ReadOptions(regression=True, **options))

    return reading


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("a,price\n7,1250.5\n3,-2\n", {}),
        ("a;price\n7;1.250,5\n3;-2\n", {}),
        ('a,price\n7,"1,250.5"\n3,−2\n', {}),
        ("target,a\n1250.5,7\n-2,3\n", {}),
        ("a,price,id\n7,1250.5,1\n3,-2,2\n", {}),
        ("7 1250.5\n3 -2\n", {}),
        ("a,price\n7,1250.5\n5,NA\n3,-2\n", {"drop_incomplete": True}),
        ("a;id\n7;1\n3;2\n", {"labels": "1250,5\n-2,0\n"}),
        ("a,price\n7,1250.5\n", {"test_dataset": "price,a\n-2,3\n"}),
    ],
)
def test_a_target_is_read_as_any_number_is(read, text, options):
    dataset = read(text, **options)
    assert dataset.numbers.values.tolist() == [1250.5, -2]
    assert dataset.features.tolist() == [[7], [3]]


def test_a_single_feature_may_count_up(read):
    assert len(read("x,y\n" + "".join(f"{x},{x * 1.5}\n" for x in range(30)))) == 30


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1.5,cat\n2,dog\n3,cat\n", "is text.*classifier"),
        ("a,b\n1.5,0\n2,1\n3,0\n4,1\n", "looks like classes.*--keep-column b"),
        ("a,b\n1.5,2.5\n2,\n3,4\n", "line 3.*empty.*--drop-incomplete"),
        ("a,b\n1.5,2.5\n2,3x\n3,4\n", "line 3.*'3x' is not a number; correct it$"),
        ("a,b\n1.5,2.5\n2,inf\n3,4\n", "line 3.*finite"),
        ("a,b,notes\n1.5,2.5,odd\n2,1,\n3,4,\n", "--ignore-column notes"),
        ("a;b\n1;950\n2;1.200\n3;3.400\n", "could be 1.2 or 1200"),
    ],
)
def test_a_doubtful_target_is_refused_with_its_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_ratings_can_be_vouched_for(read):
    dataset = read("a,b\n1.5,1\n2,2\n3,1\n4,2\n", keep_columns=("b",))
    assert dataset.numbers.values.tolist() == [1, 2, 1, 2]


def test_python_gets_numbers_from_a_quantity(tmp_path):
    (path := tmp_path / "t.csv").write_text(
        "a,b\n" + "".join(f"{x % 7 + 0.5},{x / 8}\n" for x in range(30))
    )
    assert nntui.load(path)[1].tolist() == [x / 8 for x in range(30)]

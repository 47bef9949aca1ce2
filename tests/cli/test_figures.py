import os
import subprocess
import sys

import pytest
from matplotlib.image import imread

from nntui.methods.registry import METHODS

ROWS = "x,y,label\n" + "".join(f"{at % 5},{at * at % 11},{'ab'[at > 7]}\n" for at in range(16))


def names(folder):
    return sorted(each.name for each in folder.iterdir())


def test_each_plot_has_a_plain_name(nntui, tmp_path):
    code, out, err = nntui("--dataset", "iris", "--sample", 3, "--walk", 6, "--figures", tmp_path)
    ends = ["validity", "p-values", "labels", "online", "sets", "k", "birthdays", "sample-3"]
    ends += ["compare", "compare-2", "sample-3-trend", "sample-3-features", "sample-3-walk-6"]
    assert (code, err) == (0, "")
    assert names(tmp_path) == sorted(f"conformal-iris-{end}.svg" for end in ends)
    assert sorted(out.splitlines()) == [str(tmp_path / name) for name in names(tmp_path)]


@pytest.mark.parametrize("method", METHODS[1:])
def test_every_method_has_figures_beside_an_unchanged_report(nntui, tmp_path, method):
    figures = "--figures", tmp_path / "new/folder", "--figure-format", "png"
    code, out, err = nntui(method, "--report", *figures)
    assert (code, out) == (0, nntui(method, "--report").out)
    files = [*(tmp_path / "new/folder").iterdir()]
    assert len(files) >= 2 and f"Wrote {len(files)} figures" in err
    assert {imread(each).shape[1] for each in files} == {1920}


def test_data_sets_whose_names_look_alike_get_their_own_files(nntui, tmp_path):
    for name in ("a b.csv", "A$b.csv"):
        (tmp_path / name).write_text(ROWS)
    both = "--dataset", tmp_path / "a b.csv", "--dataset", tmp_path / "A$b.csv"
    assert nntui("knn", *both, "--figures", tmp_path / "out").code == 0
    assert {"knn-a-b-csv-splits.svg", "knn-a-b-csv-2-splits.svg"} < {*names(tmp_path / "out")}


def test_a_users_file_is_kept_and_they_are_told(nntui, tmp_path):
    (tmp_path / "knn-iris-splits.svg").write_text("mine")
    command = "knn", "--dataset", "iris", "--figures", tmp_path
    assert "kept as knn-iris-splits.old1.svg" in nntui(*command).err
    assert (tmp_path / "knn-iris-splits.old1.svg").read_text() == "mine"
    before = names(tmp_path)
    assert nntui(*command, "--seed", 7).err == "" and names(tmp_path) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--figure-format", "png"], "goes with --figures"),
        (["--figures", "out", "--report", "--seed", "all"], "needs one seed"),
        (["--figures", "file"], "file is a file"),
        (["--figures", "out", "--sample", "50"], "iris: --sample must be from 1 to 38"),
    ],
)
def test_bad_usage(nntui, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    code, _, err = nntui(*words)
    assert code == 2 and message in err and not [*tmp_path.rglob("*.svg")]


def test_without_matplotlib_one_line_says_so_before_any_work(nntui, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "nntui.plots.figure", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "matplotlib.style", None)
    code, _, err = nntui("--dataset", "absent.csv", "--figures", tmp_path / "out")
    assert (code, err) == (2, "nntui: --figures needs matplotlib; run: pip install matplotlib\n")
    assert not (tmp_path / "out").exists()


def python(*words, **environment):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_the_bytes_depend_on_neither_the_process_nor_the_users_style(nntui, tmp_path):
    (style := tmp_path / "matplotlibrc").write_text("text.usetex: True\nsavefig.bbox: tight\n")
    words = "knn", "--dataset", "iris", "--figures"
    nntui(*words, tmp_path / "a")
    assert python("-m", "nntui", *words, tmp_path / "b", MATPLOTLIBRC=str(style)).stderr == ""
    for name in names(tmp_path / "a"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_an_html_report_never_loads_matplotlib():
    done = python("-X", "importtime", "-m", "nntui", "knn", "--report", "--format", "html")
    assert "<svg" in done.stdout and "matplotlib" not in done.stderr

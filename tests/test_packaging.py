"""What an installed copy holds."""

import tomllib
from pathlib import Path


def test_the_wheel_lists_every_package():
    root = Path(__file__).parents[1]
    listed = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(each.parent.relative_to(root).parts) for each in root.glob("nntui/**/*.py")}
    assert found | {"nntui.data", "nntui.lessons"} == set(listed)

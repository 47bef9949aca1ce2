"""What an assignment asks to be run, so that a report can say when its numbers are others."""

import tomllib

from nntui.files import package_folder

DEFAULT_FILE = package_folder("nntui.data") / "assignment.toml"
DEFAULT_TABLE = tomllib.loads(DEFAULT_FILE.read_text(encoding="utf-8"))

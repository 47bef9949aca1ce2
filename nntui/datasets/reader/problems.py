"""All of a file's problems at once, and the options that get past them.

Each problem's likeliest remedy is tried, and the file is read again. So the options that come out
are known to work.
"""

from nntui.datasets.read_options import FileProblems, ReadOptions
from nntui.datasets.reader.from_file import Reading, read_dataset
from nntui.datasets.reader.header import Place, TableError
from nntui.datasets.reader.tables import RawTable
from nntui.errors import InputError

MOST_PROBLEMS, MOST_LINES_TO_CORRECT = 40, 5


def read_or_explain(table: RawTable, options: ReadOptions) -> Reading:
    problems: list[InputError] = []
    skipped: set[Place] = set()  # lines that only an editor can put right
    tried = {options}
    while len(problems) < MOST_PROBLEMS and len(skipped) < MOST_LINES_TO_CORRECT:
        try:
            reading = read_dataset(table, options, skipped)
        except InputError as error:
            problems.append(error)
            fixed = options.following(*error.fixes)
            if fixed not in tried:
                tried.add(options := fixed)
            elif isinstance(error, TableError) and error.place and error.place not in skipped:
                skipped.add(error.place)
            else:
                break
        else:
            if not problems:
                return reading
            raise FileProblems(str(table.path), problems, options, needs_editing=bool(skipped))
    raise FileProblems(str(table.path), problems, None, needs_editing=bool(skipped))

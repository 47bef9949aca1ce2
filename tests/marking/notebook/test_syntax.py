import ast

import pytest

from nntui.marking.notebook.syntax import parse


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("f?\n??g\nnp.*load*?\nx = 1", "pass\npass\npass\nx = 1"),
        ("  x = 1\n  if x:\n    y = 2", "x = 1\nif x: y = 2"),
        ("!echo a \\\n   b\nx = 1", "pass\nx = 1"),
        ("!echo it's (\nx = 1", "pass\nx = 1"),
        ("a, b = %time f(x)\n%timeit -n 3 g()", "a, b = f(x)\ng()"),
        ("files = !ls\nhere = %pwd", "files = ipython()\nhere = ipython()"),
        ("%matplotlib inline\nx = (a\n  % b\n  != c)", "pass\nx = a % b != c"),
        ("for x in y:\n  !ls $x", "for x in y: pass"),
        ("pip install numpy", "pass"),
        ("%%time\nx = 1", "pass\nx = 1"),
        ("%%bash\nfor f in *; do echo $f; done", ""),
        ("%%writefile a.py\nx = 1", "x = 1"),
        (">>> if a:\n...     b()", "if a: b()"),
        ('print(f"{d["a"]:.2f} {{", "it\'s")  # "', 'print(f\'{d["a"]:.2f} {{\', "it\'s")'),
        ('%cd a\nf"{"\\n".join(x)}"', "pass\nf'{\"\".join(x)}'"),
        ("f'{a +\n b}'", "f'{a + b}'"),
        ("def f[T: (int, str)](x: T): pass\ntype A = int", "def f(x: T): pass\n_ = int"),
        ("try: a\nexcept A, B: b", "try: a\nexcept (A, B): b"),
    ],
)
def test_a_cell_is_read_as_the_python_that_it_stands_for(cell, python):
    assert ast.dump(parse(cell.splitlines())) == ast.dump(ast.parse(python))


def test_lines_keep_their_numbers():
    assert parse(["%%time", "!a \\", " b", 'f"{d["a"]}"', "x = 1"]).body[-1].lineno == 5


@pytest.mark.parametrize("cell", ["print 'old", "def f(:", 'f"{', "x = \0", "(" * 500, "a = '\\"])
def test_what_is_not_python_gives_no_tree(cell):
    assert parse([cell]) is None

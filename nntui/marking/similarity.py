"""Notebooks whose code is nearly the same, whatever its names, comments, numbers and layout."""

import builtins
import keyword
import re
import zlib
from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

RUN = 10  # code is compared as its set of runs of this many tokens
LEAST_RUNS = 100  # a few lines can be the same by chance
LEAST_SHARE = 0.8
KEYS, MOST_COMPARED = 8, 8
_TOKEN = re.compile(
    r"""#.*|[rbfRBF]{0,2}(?:"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"[^"\n]*"|'[^'\n]*')|(\.?\w+|\S)"""
)
_FIXED = {*keyword.kwlist, *dir(builtins)}
_WEIGHTS = np.random.default_rng(0).integers(2**63, size=RUN, dtype=np.uint64)
Runs = NDArray[np.uint64]  # hashed, sorted and distinct


def near_identical(codes: list[str]) -> dict[int, dict[int, float]]:
    """By position, each one's near copies, and the share of their code that the two have in common.

    Two sets that share 80% have the same smallest hash two times in three. So comparing only
    those that share one of their smallest few misses next to nothing, and takes linear time.
    """
    own = _without_common([_runs(code) for code in codes])
    holders: dict[int, list[int]] = defaultdict(list)
    found: dict[int, dict[int, float]] = defaultdict(dict)
    for at, runs in enumerate(own):
        if len(runs) < LEAST_RUNS:
            continue
        keys = runs[:KEYS].tolist()
        for other in sorted({each for key in keys for each in holders[key][-MOST_COMPARED:]}):
            shared = len(np.intersect1d(runs, own[other], assume_unique=True))
            if (share := shared / max(len(runs), len(own[other]))) >= LEAST_SHARE:
                found[at][other] = found[other][at] = share
        for key in keys:
            holders[key].append(at)
    return dict(found)


def _runs(code: str) -> Runs:
    tokens = np.fromiter(map(_hashed, filter(None, _TOKEN.findall(code))), np.uint64)
    if len(tokens) < RUN:
        return tokens[:0]
    return np.unique(sliding_window_view(tokens, RUN) @ _WEIGHTS)


@lru_cache(maxsize=10_000)
def _hashed(token: str) -> int:
    """All the names that a student chooses count as one, as do all numbers."""
    if re.match(r"\.?\d", token):
        token = "0"
    elif token.isidentifier() and token not in _FIXED:
        token = "name"
    return zlib.crc32(token.encode(errors="replace"))


def _without_common(sets: list[Runs]) -> list[Runs]:
    """What over a third of the class has is starter code, or the usual way to write it."""
    if not sets:
        return []
    _, where, counts = np.unique(np.concatenate(sets), return_inverse=True, return_counts=True)
    is_rare = counts[where] <= max(3, sum(len(each) > 0 for each in sets) / 3)
    masks = np.split(is_rare, np.cumsum([len(each) for each in sets])[:-1])
    return [runs[mask] for runs, mask in zip(sets, masks, strict=True)]

"""The one split of each data set that a notebook's results stand on."""

from collections.abc import Iterable
from functools import cache

from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import Stated
from nntui.errors import InputError
from nntui.marking.notebook.findings import Finding
from nntui.marking.notebook.values import Origin
from nntui.marking.submission import Doubt
from nntui.runs import BIRTHDAYS
from nntui.text import listing


class Splits:
    """Those of one data set."""

    def __init__(self, dataset: str, assignment: Assignment) -> None:
        self.dataset, self.assignment = dataset, assignment
        self._sized = cache(self._of_rows)

    def among(self, origins: Iterable[Origin]) -> list[Stated | Doubt]:
        """The distinct ones. A split whose data are not known may be of any data set."""
        ordered = sorted(origins, key=lambda each: repr(each.split))
        own = [each.split for each in ordered if self.dataset in each.datasets]
        splits = map(self._sized, own or [each.split for each in ordered if not each.datasets])
        distinct: dict[object, Stated | Doubt] = {}
        for each in splits:
            distinct.setdefault(_identity(each), each)
        return [*distinct.values()]

    def _of_rows(self, split: Stated | Doubt) -> Stated | Doubt:
        if isinstance(split, Doubt):
            return split
        try:
            sized = split.of_rows(len(self.assignment.datasets[self.dataset]))
        except InputError as error:
            return Doubt(f"in {split.source}, {error}")
        return sized.under(self.assignment.settings)

    def main(self, results: list[Finding], origins: list[Origin]) -> Stated | Doubt:
        final = self.among({o for each in results if each.meaning.is_final for o in each.origins})
        splits = self.among({o for each in results for o in each.origins}) or self.among(origins)
        if results and not splits:  # its cells may have been run again for another data set
            splits = self.among(each._replace(datasets=frozenset()) for each in origins)
        if len(final) == 1:
            return final[0]
        stated = [each for each in splits if isinstance(each, Stated)]
        # Other seeds beside a birthday are further experiments, and so are other sizes.
        birthdays = [
            each for each in stated if self.assignment.birthdays and each.seed in BIRTHDAYS
        ]
        asked = self.assignment.settings.test_size, self.assignment.settings.stratify
        usual = [each for each in birthdays if (each.test_size, each.stratify) == asked]
        chosen = [*(usual or birthdays)] or splits
        if len(chosen) == 1 or (chosen and not stated):
            return chosen[0]
        if not chosen:
            return Doubt("no seeded train_test_split was found, so the split may be hand-made")
        ways = [
            f"{each.setups()[0].description()} ({each.source})"
            if isinstance(each, Stated)
            else each.reason
            for each in chosen
        ]
        return Doubt(f"{self.dataset} is split in more than one way: {listing(ways, most=4)}")

    def is_behind(self, split: Stated, finding: Finding) -> bool:
        splits = self.among(finding.origins)
        return not splits or _identity(split) in map(_identity, splits)


def _identity(split: Stated | Doubt) -> object:
    return split._replace(source="") if isinstance(split, Stated) else split

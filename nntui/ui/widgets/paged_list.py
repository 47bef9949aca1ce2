"""A list of one-line options that can be paged at any moment."""

from textual.widgets import OptionList


class PagedList(OptionList):
    """Textual's own paging crashes until the list is laid out, and in a tiny terminal."""

    def action_page_up(self) -> None:
        self.highlighted = max((self.highlighted or 0) - self.size.height, 0)

    def action_page_down(self) -> None:
        self.highlighted = (self.highlighted or 0) + self.size.height  # Textual stops it at the end

"""A checked file as an editor keeps it. Any thread may read it."""

from collections.abc import Sequence
from typing import NamedTuple

from deskcheck.engine.reports import Report
from deskcheck.formats.document import Occurrence
from deskcheck.model import Settings
from deskcheck.project.assembly import Assembly


class View(NamedTuple):
    report: Report
    # The setting `exclude` matches it, so its findings are not shown.
    is_excluded: bool = False
    # For hovers on terms and acronyms.
    settings: Settings | None = None
    home: Assembly | None = None
    # The rest of its manuscript is still to be read, and more findings are to come.
    is_early: bool = False

    @property
    def manuscript(self) -> Sequence[Occurrence]:
        """As it was last read. An edit makes a new list, and leaves this one as it is."""
        return self.home.occurrences if self.home else ()

"""What a run of `deskcheck lint` is asked to do."""

from collections.abc import Sequence
from typing import BinaryIO, NamedTuple


class LintOptions(NamedTuple):
    # As typed: each may list several ids.
    select: Sequence[str] | None = None
    ignore: Sequence[str] = ()
    named_only: bool = False
    show_baseline: bool = False
    fingerprints: bool = False
    fix: bool = False
    diff: bool = False
    # The path that "-" stands for, and its bytes.
    piped: tuple[str, BinaryIO] | None = None
    # The most processes to use. None leaves it to the host.
    jobs: int | None = None
    use_cache: bool = True
    online: bool = False
    deep: bool = False
    # A git revision. Only what has been brought since is reported.
    since: str | None = None

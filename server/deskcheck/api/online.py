"""Lets an engine reach the citation services. Only a flag or the user's own editor leads here."""

from functools import partial

from deskcheck.api.host import Host
from deskcheck.engine import Engine
from deskcheck.model import say


def go_online(engine: Engine, host: Host, *, use_cache: bool = True) -> None:
    from deskcheck.services.citations import CitationServices

    on_progress = partial(host.show_count, say("Looking up references", "文献を照会中"))
    engine.use_citations(CitationServices(on_progress, use_cache=use_cache))

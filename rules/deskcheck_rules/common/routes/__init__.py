"""The addresses that each generator gives to a site's files. A generator's module is imported when a site has it."""

from importlib import import_module

from deskcheck.model import Disk, Manuscript
from deskcheck_rules.common.routes.settings import UnreadableSettingsError
from deskcheck_rules.common.routes.table import Routes
from deskcheck_rules.common.sites import Site, site_of


def routes_of(page: Manuscript) -> Routes | None:
    """None without a known generator, or while its settings cannot be read."""
    site = site_of(page)
    return page.shared(routes_in, site) if site and site.generator != "bookdown" else None


def routes_in(disk: Disk, site: Site) -> Routes | None:
    """Call it through `shared`."""
    try:
        routes: Routes = import_module(f"{__name__}.{site.generator}").ROUTES(disk, site)
    except UnreadableSettingsError:
        return None
    return routes

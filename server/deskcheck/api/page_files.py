"""A file with a rule's page, for an editor to open."""

import re
from pathlib import Path

from deskcheck.cache.folder import location
from deskcheck.catalogue.pages import page, page_name, page_path
from deskcheck.model import Language, Rule
from deskcheck.project.saving import write_cached

# Code comes first, so that an example stays as it is.
_RELATIVE_LINK = re.compile(r"(`+).*?\1|\]\((?P<path>[\w./-]+\.md)(?=[#)])", re.DOTALL)


def page_file(rule: Rule, language: Language) -> Path:
    """Only the English pages are shipped. Another is written to the cache, if that can be done."""
    shipped = page_path(rule)
    if language == "en" or rule.house:
        return shipped

    def absolute(link: re.Match[str]) -> str:
        return f"]({(shipped.parent / link['path']).resolve().as_uri()}" if link["path"] else link[0]

    path = Path(location(), "pages", language, page_name(rule)).absolute()
    try:
        write_cached(path, _RELATIVE_LINK.sub(absolute, page(rule, language)).encode())
    except OSError:
        return shipped
    return path

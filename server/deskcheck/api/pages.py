"""What is said about the rules: their pages, their hovers and the list of them."""

from deskcheck.catalogue.escaping import escaped
from deskcheck.catalogue.house_pages import house_hover, house_page
from deskcheck.catalogue.index import by_group, description
from deskcheck.catalogue.japanese import text_of
from deskcheck.catalogue.pages import hover_text, page, page_path
from deskcheck.catalogue.registry import Registry, builtin_rules
from deskcheck.model import HouseRule

__all__ = [
    "HouseRule",
    "Registry",
    "builtin_rules",
    "by_group",
    "description",
    "escaped",
    "house_hover",
    "house_page",
    "hover_text",
    "page",
    "page_path",
    "text_of",
]

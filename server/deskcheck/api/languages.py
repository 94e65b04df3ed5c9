"""The language in which a command speaks."""

from pathlib import Path

from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.store import ConfigStore
from deskcheck.model import Language
from deskcheck.project.files import Files
from deskcheck.project.paths import stored_path


def language_at(name: str | Path) -> Language:
    """By the settings of a file or a folder, else the process's own."""
    path = stored_path(Path(name))
    return ConfigStore(Files(), builtin_rules()).message_language(path / "any" if path.is_dir() else path)

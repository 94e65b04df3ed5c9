"""Builds the English dictionary and the other tables into the package, from the build's own dependencies."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class DictionaryHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [self.root, *(f"{self.root}/{name}" for name in ("server", "rules", "presets"))]
        from tools.build import build

        build()
        build_data["artifacts"].append("*.table")

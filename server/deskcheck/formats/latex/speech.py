"""The language that the markup declares at a point of the text, and how long a switch holds."""

from typing import NamedTuple

from deskcheck.model.limits import MAX_OPEN


class Switch(NamedTuple):
    language: str
    # How many groups have opened since. It ends with the group in which it was made.
    depth: int = 0


class Speech(NamedTuple):
    """A language is its name as written, or "" for English, Japanese and one that is not known."""

    main: str = ""
    switches: tuple[Switch, ...] = ()
    # Whether the author has made the straight quotation mark a shorthand in every language.
    has_shorthands: bool = False

    @property
    def language(self) -> str:
        return self.switches[-1].language if self.switches else self.main

    def switched(self, language: str) -> "Speech":
        """A switch that changes nothing is not kept, so that braces do not change an English text's state."""
        is_same_group = self.switches and not self.switches[-1].depth
        outer = self._replace(switches=self.switches[:-1]) if is_same_group else self
        if outer.language == language or len(outer.switches) == MAX_OPEN:
            return outer
        return outer._replace(switches=(*outer.switches, Switch(language)))

    def nested(self, step: int) -> "Speech":
        """After a group has opened (1) or closed (-1) under a switch."""
        moved = (Switch(language, depth + step) for language, depth in self.switches)
        return self._replace(switches=tuple(switch for switch in moved if switch.depth >= 0))

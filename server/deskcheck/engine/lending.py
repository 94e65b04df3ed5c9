"""The roots of a book share its chapters, so what was gathered within one root is lent to the next."""

from collections import Counter
from pathlib import Path
from weakref import WeakValueDictionary, ref

from deskcheck.engine.gathering import Gathering


class Lenders:
    def __init__(self) -> None:
        self._by_file: WeakValueDictionary[Path, Gathering] = WeakValueDictionary()

    def introduce(self, new: Gathering) -> None:
        """Gives it as its lender the gathering that already has most of its text."""
        shared = Counter[Gathering]()
        for path, document in new.assembly.documents.items():
            if (first := self._by_file.setdefault(path, new)) is not new:
                shared[first] += len(document.text)
        if shared:
            new.lender = ref(max(shared, key=shared.__getitem__))

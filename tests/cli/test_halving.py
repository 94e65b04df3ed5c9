import os

import pytest

from deskcheck.api.checking import check_all
from deskcheck.cli.host import Terminal
from deskcheck.engine import Engine
from support import document, write


class AlwaysCopying(Terminal):
    def would_copy_for(self, paths, jobs):
        return True


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="a copy needs Linux")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_manuscripts_files_share_one_set_of_sources_after_two_processes(tmp_path):
    """The cache goes through each set, so a set for each file would cost the square of their number."""
    texts = {"main.tex": document("\\input{a}\n\\input{b}"), "a.tex": "One.\n", "b.tex": "Two.\n"}
    write(tmp_path, texts)
    paths = [tmp_path / name for name in texts]
    made = check_all(Engine(), paths, AlwaysCopying(), fingerprints=False, jobs=None).made
    assert all(set(paths) <= set(each.sources) for each in made.values())
    assert len({id(each.sources) for each in made.values()}) == 1

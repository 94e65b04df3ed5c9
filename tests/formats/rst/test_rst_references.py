"""Dead references, in a Sphinx project and outside one."""

import pytest

from deskcheck.engine import Engine
from support import lint, write

RULES = "broken-link,cross-doc-broken-link,dangling-reference,footnote-mismatch"
TITLE = "Tides\n=====\n\n"
PROJECT = {
    ".git/HEAD": "",
    "docs/conf.py": "project = 'Tides'\nextensions = ['sphinx.ext.todo']\nraise SystemExit\n",
    "docs/guide/setup.rst": ".. _first-steps:\n\nFirst steps\n===========\n\n.. [Ito] Tides.\n",
    "docs/map.png": "",
}


def dead(folder, text, files=None):
    files = {"docs/index.rst": TITLE + text + "\n", **PROJECT, **(files or {})}
    return [(each.rule, each.text) for each in lint(folder, files, select=RULES)]


@pytest.mark.parametrize(
    ("text", "rule", "at"),
    [
        ("See `the log`_.", "broken-link", "the log"),
        ("See `it <log_>`_.", "broken-link", "log"),
        (".. _a: log_", "broken-link", "log"),
        ("See `it<https://a.org>`_.", "broken-link", "it<https://a.org>"),
        ("See :ref:`it <first-step>`.", "dangling-reference", "first-step"),
        ("See [Sato]_.", "dangling-reference", "Sato"),
        ("See |ship|.", "dangling-reference", "ship"),
        ("See :doc:`guide/set-up`.", "cross-doc-broken-link", "guide/set-up"),
        ("See :doc:`guide/setup.rst`.", "cross-doc-broken-link", "guide/setup.rst"),
        (".. toctree::\n\n   guide/setup\n   Log <log>", "cross-doc-broken-link", "log"),
        (".. include:: part.rst", "cross-doc-broken-link", "part.rst"),
        (".. literalinclude:: ../gauge.py", "cross-doc-broken-link", "../gauge.py"),
        (".. figure:: /maps.png", "cross-doc-broken-link", "/maps.png"),
        ("It rose [1]_.", "footnote-mismatch", "[1]_"),
        ("It rose [#]_ [#]_.\n\n.. [#] Noon.", "footnote-mismatch", "[#]_"),
        (".. [#noon] Noon.", "footnote-mismatch", "[#noon]"),
    ],
)
def test_a_dead_reference_is_reported(tmp_path, text, rule, at):
    assert dead(tmp_path, text) == [(rule, at)]


@pytest.mark.parametrize(
    "text",
    [
        "See TIDES_, `a  b`_, c_ and `d`__.\n\n_`A b`, `c <https://a.org>`_\n\n__ https://a.org",
        "See `A :: b`_ and `c: d`_.\n\n.. _A :: b: https://a.org\n.. _`c: d`: https://a.org",
        "See `f x`_.\n\n``f`` x\n-------",
        "See :ref:`First-Steps`, :ref:`genindex`, :doc:`/guide/setup`, :doc:`py:os`, [Ito]_ and |release|.",
        ".. toctree::\n   :glob:\n\n   self\n   guide/*\n   guide/setup.rst\n   Log <https://a.org>",
        ".. image:: map.*\n.. image:: https://a.org/a.png\n.. include:: <isonum.txt>\n\n|copy|",
        "It rose [#]_ [2]_ [*]_.\n\n.. [#] Noon.\n.. [#dusk] Dusk.\n.. [*] Dawn.",
        "See log_ [1]_.\n\n.. mine::\n\n   .. _log:\n   .. [1] Noon.",
        "See log_.\n\n.. automodule:: tides",
        "::\n\n   log_ :doc:`log`\n\n.. log_",
    ],
)
def test_a_sound_or_unknown_one_is_not(tmp_path, text):
    assert dead(tmp_path, text) == []


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("See :ref:`log`.", {"docs/conf.py": "extensions = ['sphinx.ext.intersphinx']"}),
        ("See :ref:`log`.", {"docs/conf.py": "extensions = []\nextensions.append('mine')"}),
        ("See :ref:`log`.", {"docs/conf.py": "extensions = ["}),
        ("See :ref:`log`.", {"docs/api.rst": ".. automodule:: tides"}),
        ("See :ref:`log`.", {"docs/a.rst": ".. include:: ../LOG.rst", "LOG.rst": ".. _log:"}),
        ("See :ref:`first steps`.", {"docs/conf.py": "extensions = ['sphinx.ext.autosectionlabel']"}),
        ("See log_.", {"docs/conf.py": "rst_epilog = '.. _log: https://a.org'"}),
        ("See log_.", {"docs/conf.py": "rst_epilog = open('links').read()"}),
        ("See log_.", {"docs/conf.py": "from shared import *"}),
        ("See log_.", {"docs/all.rst": ".. include:: index.rst"}),
        ("See log_.\n\n.. include:: links.inc", {"docs/links.inc": ".. _log: https://a.org"}),
        ("See :doc:`log`.", {"docs/log.md": ""}),
        ("See :doc:`api/log`.", {".gitignore": "/docs/api/\n"}),
        ("See :doc:`api/log`.", {"docs/Makefile": "\tsphinx-apidoc -o api .."}),
        ("See :doc:`api/log`.", {"docs/conf.py": "extensions = ['sphinx.ext.autosummary']"}),
    ],
)
def test_what_something_else_may_supply_is_not_reported(tmp_path, text, files):
    assert dead(tmp_path, text, files) == []


def test_a_file_that_the_manual_includes_may_use_its_targets(tmp_path):
    files = {"NEWS.rst": TITLE + "See log_.\n", **PROJECT}
    assert [each.text for each in lint(tmp_path, files, select=RULES)] == ["log"]
    assert not lint(tmp_path, files | {"docs/news.rst": ".. include:: ../NEWS.rst\n"}, select=RULES)


def test_the_nearest_target_is_offered(tmp_path):
    text = TITLE + "See :doc:`guide/set-up`, :ref:`first-step` and `tidez`_.\n"
    found = lint(tmp_path, {"docs/index.rst": text, **PROJECT}, select=RULES)
    offered = [each.diagnostic.fixes[0].edits[0].text for each in found]
    assert offered == ["guide/setup", "first-steps", "tides"]


def test_a_label_typed_in_another_page_is_seen_and_doubt_is_listed(tmp_path):
    write(tmp_path, {"docs/index.rst": TITLE + "See :ref:`log`.\n", **PROJECT})
    engine, page, other = Engine(), tmp_path / "docs/index.rst", tmp_path / "docs/guide/setup.rst"
    assert [each.rule for each in engine.check(page).diagnostics] == ["dangling-reference"]
    engine.files.set_buffer(other, ".. _log:\n")
    assert not engine.check(page).diagnostics
    engine.files.set_buffer(other, ".. automodule:: tides\n")
    assert "dangling-reference" in [each.rule for each in engine.check(page).skipped]

"""The PDF is built and replaced under a running server, which is told nothing of it."""

import asyncio

import pytest

from building import build, needs_tex
from lsp.editor import until
from support import write

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_tex]
PAPER = (
    "\\documentclass[conference,{}]{{IEEEtran}}\n\\begin{{document}}\nWe went to town.\n\\end{{document}}\n"
)


@pytest.fixture(scope="module")
def pdfs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdfs")
    write(folder, {f"{size}.tex": PAPER.format(f"{size}paper") for size in ("a4", "letter")})
    return {size: build(folder, f"{size}.tex", passes=1).read_bytes() for size in ("a4", "letter")}


async def test_a_finding_comes_and_goes_with_the_pdf(editor, pdfs):
    def shows(rule):
        return bool(editor.diagnostics("main.tex", rule))

    async def type_until(condition):
        """Each keystroke is answered. Returns how many were answered before the condition held."""
        answered = 0
        async with asyncio.timeout(30):
            while not condition():
                await editor.replace("main.tex", "went to", "went to to")
                assert editor.squiggles("main.tex") == ["to to"]
                await editor.replace("main.tex", "went to to", "went to")
                answered += 1
        return answered

    editor.write("deskcheck.toml", 'venue = "aidc-2026"\nkind = "regular"\n')
    editor.write("main.tex", PAPER.format("letterpaper"))
    await editor.open("main.tex")
    assert shows("pdf/measured")

    write(editor.folder, {"build/main.pdf": pdfs["a4"]})
    await type_until(lambda: not shows("pdf/measured"))
    # The PDF has been noticed, and is being measured.
    assert await type_until(lambda: shows("pdf/geometry")) > 1

    write(editor.folder, {"build/main.pdf": pdfs["letter"][:2000]})
    await asyncio.sleep(2)
    assert shows("pdf/geometry")
    assert not shows("pdf/fresh")

    # The build has died.
    await until(lambda: shows("pdf/fresh") and not shows("pdf/geometry"))
    assert "cannot be read" in editor.diagnostics("main.tex", "pdf/fresh")[0].message

    write(editor.folder, {"build/main.pdf": pdfs["letter"]})
    await until(lambda: not shows("pdf/fresh"))
    assert not shows("pdf/geometry")

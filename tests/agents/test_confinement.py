"""The server reads only under its folder, writes nothing, and opens no connection."""

import json
from pathlib import Path

import pymupdf
import pytest

from agents.agent import agent_in, marked, needs_mcp
from support import document, run_cli, write

pytestmark = needs_mcp

SLIP = "The zanzibar zanzibar gauge.\n"
HOUSE = '[[house_rule]]\nid = "far/tide"\nstatement = "Zanzibar."\nauthority = "Far"\nwords = ["tide"]\n'


@pytest.fixture
def top(tmp_path):
    """A project, and beside it a folder whose name starts like its own."""
    outside = {
        "part.tex": "\\section{Far}\\label{sec:far}\n" + SLIP,
        "page.md": "# Zanzibar\n\n" + SLIP,
        "refs.bib": "@misc{far, title = {Zanzibar}}\n",
        "macros.sty": "\\newcommand{\\far}{zanzibar zanzibar}\n",
        "root.tex": document("\\input{../paper/chapter}\n" + SLIP),
        "plot.png": "",
        "house.toml": HOUSE,
        "venue.jsonc": '{"type": "venue", "name": "Zanzibar", "zanzibar": 1}',
    }
    write(tmp_path / "home" / "paper-far", outside)
    with pymupdf.open() as pdf:
        pdf.new_page().insert_text((72, 72), "Zanzibar")
        pdf.save(tmp_path / "home" / "paper-far" / "main.pdf")
    top = tmp_path / "home" / "paper"
    write(top, {"a.md": "The tide is is high.\n"})
    return top


def unread(result):
    reasons = (each["reason"] for each in result["skipped"] if each["rule"] == "unreadable-file")
    parts = (reason.partition(" was not read: it lies outside") for reason in reasons)
    return {name for name, found, _ in parts if found}


@pytest.fixture
def log(top):
    """Afterwards, checks what the process really did."""
    path = top.parent.parent / "witness.jsonl"
    yield path
    notes = [json.loads(line) for line in path.read_text().splitlines()]
    read = {Path(what) for kind, what in notes if kind == "read"}
    assert any(each.is_relative_to(top) for each in read)
    assert [each for each in read if each.is_relative_to(path.parent) and not each.is_relative_to(top)] == []
    assert [note for note in notes if note[0] != "read"] == []


@pytest.mark.posix
async def test_no_argument_leads_outside(top, log):
    far = top.with_name("paper-far")
    (top / "link.md").symlink_to(far / "page.md")
    (top / "far").symlink_to(far)
    (top / "dangling.md").symlink_to(far / "gone.md")
    (top / "near.md").symlink_to("a.md")
    (top.parent / "alias").symlink_to(top)
    rule = {"statement": "No.", "words": ["x"], "wrong": ["x"], "right": ["y"]}
    names = ("..", "../paper-far/page.md", str(far / "page.md"), "link.md", "far/page.md", "far/gone.md")
    async with agent_in(top, witness=log) as agent:
        for name in (*names, "../gone.md", "dangling.md"):
            for tool, arguments in (
                ("lint", {"paths": ["a.md", name]}),
                ("lint", {"text": "x", "filename": name}),
                ("guard", {"filename": name, "old_text": "x"}),
                ("guard", {"filename": "a.md", "old_path": name}),
                ("explain", {"rule": "doubled-word", "path": name}),
                ("brief", {"path": name}),
                ("term", {"term": "x", "path": name}),
                ("propose_rule", rule | {"path": name}),
            ):
                assert f"cannot read {name}: it lies outside" in await agent.error(tool, **arguments)
        for name in ("near.md", "../paper/a.md", str(top.parent / "alias" / "a.md")):
            assert marked(await agent.data("lint", paths=[name])) == [("doubled-word", "is is")]
        walked = await agent.data("lint")
    assert unread(walked) == {"far", "link.md"}
    assert "zanzibar" not in json.dumps(walked).lower()


@pytest.mark.posix
@pytest.mark.parametrize("way", ["../paper-far", "far", "absolute"])
async def test_what_a_document_names_outside_is_skipped_and_not_called_missing(top, log, way):
    far = top.with_name("paper-far")
    if way == "far":
        (top / "far").symlink_to(far)
    at, shown = (far.as_posix(), "../paper-far") if way == "absolute" else (way, way)
    body = (
        f"\\input{{{at}/part}}\nSee Section~\\ref{{sec:far}} and~\\cite{{far}}.\n\n"
        f"\\includegraphics{{{at}/plot}}\n\\bibliographystyle{{plain}}\n\\bibliography{{{at}/refs}}"
    )
    files = {
        "main.tex": document(body, f"\\usepackage{{graphicx}}\n\\usepackage{{{at}/macros}}\n"),
        "chapter.tex": f"% !TEX root = {at}/root.tex\nAll is well.\n",
        "links.md": f"See [the page]({shown}/page.md#zanzibat).\n",
    }
    write(top, files)
    assert "zanzibar zanzibar" in run_cli("lint", "main.tex", cwd=top).stdout
    async with agent_in(top, witness=log) as agent:
        results = [await agent.data("lint", paths=[name]) for name in files]
        results.append(await agent.data("lint", text=files["main.tex"], filename="new.tex"))
        results.append(await agent.data("guard", filename="main.tex", old_text=files["main.tex"]))
        everything = await agent.data("lint", select=["all"])
    parts = ["part.tex", "refs.bib", "macros.sty"]
    for result, names in zip(results, (parts, ["root.tex"], ["page.md"], parts, parts), strict=True):
        assert unread(result) >= {f"{shown}/{name}" for name in names}
        assert [each for each in result["findings"] if each["severity"] == "error"] == []
    assert "zanzibar" not in json.dumps([results, everything]).lower()


@pytest.mark.posix
async def test_settings_outside_are_not_applied(top, log):
    far = top.with_name("paper-far")
    write(top.parent, {"deskcheck.toml": HOUSE, ".gitignore": "*.md\n", ".git/HEAD": ""})
    write(top, {
        "extends/deskcheck.toml": 'extends = ["../../paper-far/house.toml"]\n',
        "extends/a.md": "The tide is is high.\n",
        "preset/deskcheck.toml": 'venue = "../../paper-far/venue.jsonc"\n',
        "pdf/deskcheck.toml": 'venue = "acl-2026"\nkind = "long"\npdf = "../../paper-far/main.pdf"\n',
        **dict.fromkeys(["preset/main.tex", "pdf/main.tex"], document("All is well.")),
        "linked/a.md": "The tide is is high.\n",
    })  # fmt: skip
    (top / "linked" / "deskcheck.toml").symlink_to(far / "house.toml")
    assert "far/tide" in run_cli("lint", "a.md", cwd=top).stdout
    async with agent_in(top, witness=log) as agent:
        for name, config in {
            "a.md": "../deskcheck.toml",
            "extends/a.md": "../paper-far/house.toml",
            "linked/a.md": "linked/deskcheck.toml",
        }.items():
            found = await agent.data("lint", paths=[name])
            assert (marked(found), unread(found)) == ([("doubled-word", "is is")], {config})
            brief = await agent.text("brief", path=name)
            assert f"{config} was not read" in brief and "Zanzibar" not in brief
            assert unread(await agent.data("term", term="tide", path=name)) == {config}
            guarded = await agent.data("guard", filename=name, old_text="The tide is is high.\n")
            assert (marked(guarded), unread(guarded)) == ([], {config})
            assert f"{config} was not read" in await agent.error("explain", rule="far/tide", path=name)
        assert "../paper-far/venue.jsonc" in unread(await agent.data("lint", paths=["preset"]))
        built = await agent.data("lint", paths=["pdf/main.tex"])
        assert unread(built) == {"../paper-far/main.pdf"}
        everything = await agent.data("lint")
    assert "a.md" in everything["files"] and "../.gitignore" in unread(everything)
    assert "zanzibar" not in json.dumps(everything).lower()


async def test_a_project_by_itself_skips_nothing_for_its_place(top, log):
    write(top, {
        "deskcheck.toml": 'venue = "acl-2026"\nkind = "long"\n',
        "main.tex": document("See~\\cite{a}.\n\\bibliography{refs}"),
        "refs.bib": "@article{a, title = {Tides}, doi = {10.1000/182}}\n",
    })  # fmt: skip
    (top / "main.pdf").write_bytes((top.with_name("paper-far") / "main.pdf").read_bytes())
    printed = json.loads(run_cli("lint", "--select", "all", "--format", "json", cwd=top).stdout)
    async with agent_in(top, witness=log) as agent:
        found = await agent.data("lint", select=["all"])
    assert (found["findings"], found["skipped"]) == (printed["findings"], printed["skipped"])
    assert any("needs the network" in each["reason"] for each in found["skipped"])


async def test_a_part_says_that_its_root_may_lie_above(top, log):
    write(
        top.parent, {"main.tex": document("\\input{paper/part}\n" + SLIP), "paper/part.tex": "All is well.\n"}
    )
    async with agent_in(top, witness=log) as agent:
        [skipped] = (await agent.data("lint", paths=["part.tex"]))["skipped"]
        assert skipped["reason"].startswith("the root of part.tex was not looked for above")
        write(top, {"main.tex": document("\\input{part}")})
        assert (await agent.data("lint", paths=["part.tex"]))["skipped"] == []

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text
from support import document, lint, write

RULES = "preferred-term,term-form,internal-jargon,term-consistency"


@pytest.mark.parametrize(
    ("config", "text", "found", "fixed"),
    [
        (
            "prefer: {utilize: use}",
            "UTILIZE it; we utilized it.",
            ["UTILIZE", "utilized"],
            "USE it; we utilized it.",
        ),
        ("prefer: {JS: JavaScript}", "Write JS in app.js.", ["JS"], "Write JavaScript in app.js."),
        ("prefer: {whitelist: allowlist}", "A whitelist.", ["whitelist"], "An allowlist."),
        (
            "prefer: {Internet: internet}",
            "Internet use and the Internet.",
            ["Internet"],
            "Internet use and the internet.",
        ),
        (
            "prefer: {github: GitHub, Github: GitHub}",
            "On Github, github.",
            ["Github", "github"],
            "On GitHub, GitHub.",
        ),
        ("prefer: {data set: dataset}", "One data\nset.", ["data\nset"], "One dataset."),
        ("prefer: {Code: VS Code, a: a}", "Open a VS Code window.", [], None),
        ("prefer: {master: main}\nnames: [Scrum Master]", "Ask the Scrum Master.", [], None),
        ("prefer: {app: {use: tool, scope: ~list}}", "- app\n\nThe app.", ["app"], "- app\n\nThe tool."),
        ("prefer: {app: {use: tool, scope: [quote]}}", "> app\n\nThe app.", ["app"], None),
        ("prefer: {京都: 京都府}", "東京都に住む。", [], None),
        ("prefer: {Github: GitHub}\nterms: [GitHub]", "On Github.", ["Github"], "On GitHub."),
        ("terms: [API, IT, React]", "It has apis that react.", ["api"], "It has APIs that react."),
        ("terms: [setup, Python]", "We set up python.", ["set up", "python"], None),
        ("terms: [ガイド, C++]", "ｶﾞｲﾄﾞとc++を読む。", ["ｶﾞｲﾄﾞ", "c++"], "ガイドとC++を読む。"),
        ("jargon: [KPI, ship]", "The KPIs shipped on a shipment.", ["KPIs", "shipped"], None),
        ("consistent: [sign in, log in]", "Log in here, or sign in there.", ["Log in"], None),
    ],
)
def test_findings_and_fixes(tmp_path, config, text, found, fixed):
    assert [each.text for each in lint(tmp_path, {"a.md": text, "chaff.yaml": config}, select=RULES)] == found
    engine = Engine(Selection(frozenset(RULES.split(","))))
    assert fixed_text(engine, tmp_path / "a.md") == (fixed or text)


def test_terms_are_compared_across_files(tmp_path):
    files = {"main.tex": document("Directories hold a directory.\n\n\\input{b}"), "b.tex": "Folders nest.\n"}
    (found,) = lint(tmp_path, files | {"chaff.yaml": "consistent: [[folder, directory]]"}, select=RULES)
    assert (found.path, apply_edits("Folders", found.diagnostic.fixes[0].edits)) == ("b.tex", "Directories")
    assert {each.path.name for each in found.diagnostic.related} == {"main.tex"}


def test_a_section_may_be_in_a_file_that_could_not_be_read(tmp_path):
    write(tmp_path, {"main.tex": document("\\input{gone}"), "chaff.yaml": "required_sections: [Risks]"})
    report = Engine(Selection(frozenset({"required-sections"}))).check(tmp_path / "main.tex")
    assert not report.diagnostics and "gone" in report.skipped[0].reason

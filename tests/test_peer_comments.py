"""Comments that were written for Vale, textlint and cspell."""

import json

import pytest

from support import document, lint, run_cli, write

SLIP = "Read the the notes."


def lines(folder, *paragraphs, name="page.md"):
    """The paragraphs that have a finding, by their index."""
    return [(each.line - 1) // 2 for each in lint(folder, {name: "\n\n".join(paragraphs) + "\n"})]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.md", "<!-- {} -->"),
        ("a.mdx", "{{/* {} */}}"),
        ("b.mdx", "{{/* <!-- {} --> */}}"),
        ("a.tex", "% {}"),
    ],
)
@pytest.mark.parametrize(
    ("off", "on"),
    [
        ("vale off", "vale on"),
        ("vale Vale.Repetition = NO", "vale Vale.Repetition = YES"),
        ("textlint-disable", "textlint-enable"),
        ("textlint-disable max-ten, preset-x/ja-no-successive-word -- quoted", "textlint-enable"),
    ],
)
def test_a_pair_silences_what_lies_between(tmp_path, name, form, off, on):
    assert lines(tmp_path, SLIP, form.format(off), SLIP, form.format(on), SLIP, name=name) == [0, 4]


@pytest.mark.parametrize(
    "comment",
    [
        "vale Google.We = NO",
        "textlint-disable prh",
        "textlint-disable doubled-wrd",
        "vale on",
        "textlint-enable",
        "cspell:disable",
        "vale style = Google",
        "vale offers more",
    ],
)
def test_another_comment_silences_nothing_and_is_not_reported(tmp_path, comment):
    assert lines(tmp_path, f"<!-- {comment} -->", SLIP) == [1]


def test_links_and_references_are_still_checked(tmp_path):
    page = "<!-- vale off -->\n<!-- textlint-disable -->\n\nRead the the [notes](#gone).\n"
    assert [each.rule for each in lint(tmp_path, {"a.md": page})] == ["broken-link"]
    paper = document("% vale off\nRead the the Section~\\ref{gone}.")
    assert [each.rule for each in lint(tmp_path, {"a.tex": paper})] == ["dangling-reference"]


@pytest.mark.parametrize(
    ("off", "other"),
    [
        ("deskcheck-disable", "vale on"),
        ("vale off", "textlint-enable"),
        ("vale Vale.Repetition = NO", "vale on"),
    ],
)
def test_a_comment_ends_only_its_own_kind(tmp_path, off, other):
    assert lines(tmp_path, f"<!-- {off} -->", f"<!-- {other} -->", SLIP) == []


def test_cspell_silences_spelling(tmp_path):
    typo = "We recieve the notes."
    assert lines(tmp_path, "<!-- cspell:disable -->", typo, "<!-- cSpell:enable -->", typo) == [3]
    assert lines(tmp_path, "<!-- cspell:disable-next-line -->", typo, typo) == [2]
    assert lines(tmp_path, typo, "We beleive the notes.", "<!-- cspell:ignore Recieve -->") == [1]


def test_they_are_listed(tmp_path):
    write(
        tmp_path,
        {
            "a.md": f"<!-- vale off -->\n\n{SLIP}\n\n<!-- vale on -->\n\n<!-- textlint-disable prh -- a name -->\n"
        },
    )
    listed = json.loads(run_cli("suppressions", "--format", "json", cwd=tmp_path).stdout)["suppressions"]
    assert [(each["text"], each["rules"], each["reason"], each["findings"]) for each in listed] == [
        ("vale off", [], None, 1),
        ("textlint-disable", ["prh"], "a name", 0),
    ]

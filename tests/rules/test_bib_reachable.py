"""bib/reachable-entry."""

import pytest

from support import document, lint


def unreachable(folder, body, database):
    files = {"main.tex": document(body + "\\bibliography{refs}"), "refs.bib": database}
    return [each.text for each in lint(folder, files, select="bib/reachable-entry")]


@pytest.mark.parametrize(
    "field",
    [
        "DOI = {10.1000/1}",
        'url = "https://example.org"',
        "eprint = {2401.00001}",
        "note = {arXiv:hep-th/9901001}",
        "journal = {arXiv preprint arXiv:2401.00001}",
        "journal = {CoRR}, volume = {abs/2401.00001}",
        "howpublished = {\\url{example.org}}",
        "crossref = {parent}",
    ],
)
def test_an_address_of_any_kind_is_enough(tmp_path, field):
    assert not unreachable(
        tmp_path, "\\cite{a}", f"@misc{{a, {field}}}\n@book{{parent, doi = {{10.1000/2}}}}"
    )


@pytest.mark.parametrize("field", ["doi = {}", "abstract = {See https://example.org}", "note = {On arXiv}"])
def test_what_is_no_address(tmp_path, field):
    assert unreachable(tmp_path, "\\cite{a}", f"@misc{{a, {field}}}") == ["a"]


def test_nocite_star_cites_all(tmp_path):
    database = "@misc{a, year = 2020}\n@misc{b, year = 2021}\n@string{c = {C}}"
    assert unreachable(tmp_path, "\\nocite{B}", database) == ["b"]
    assert unreachable(tmp_path, "\\nocite{*}", database) == ["a", "b"]


def test_an_empty_repeat_of_a_field_does_not_hide_the_first(tmp_path):
    assert not unreachable(tmp_path, "\\cite{a}", "@misc{a, doi = {10.1000/x}, doi = {}}")

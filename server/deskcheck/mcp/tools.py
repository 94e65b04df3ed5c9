"""The tools. A model reads their docstrings and the descriptions of their arguments."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from deskcheck.api import DeskcheckError
from deskcheck.api.confined import ConfinedRun, Data
from deskcheck.mcp.capping import MOST_CHARACTERS, as_text, capped_text

_Place = Annotated[
    str,
    Field(description="The document or folder whose settings count. It starts from the project's folder."),
]


def lint(
    paths: Annotated[
        list[str] | None,
        Field(min_length=1, description="Files or folders under the project's folder. Default: all of it."),
    ] = None,
    text: Annotated[str | None, Field(description="Unsaved source to check, in place of `paths`.")] = None,
    filename: Annotated[
        str | None,
        Field(description="The path that `text` stands for, such as notes.md. It need not exist."),
    ] = None,
    select: Annotated[
        list[str] | None, Field(description='Run just these rule ids, even if they are off; or ["all"].')
    ] = None,
    ignore: Annotated[list[str] | None, Field(description="Do not run these rule ids.")] = None,
) -> Data:
    """Check LaTeX, Typst, Markdown, reStructuredText, notebooks or BibTeX against the project's writing rules.

    Use it after writing or revising prose. Give `paths`, or `text` with `filename`, which decides the format
    and the settings. Included files are checked too. Each finding has a range, a rule, a message and `fixes`.
    Lines and columns start at 1, columns count code points, and the end is exclusive. Nothing is written: apply
    a fix's edits yourself, last first, and use judgement where it is not `safe`. `skipped` lists what could
    not be checked, and `truncated` appears if the result was cut.
    """
    if text is not None and paths is not None:
        raise DeskcheckError("give `paths`, or `text` with `filename`, but not both")
    if text is not None and filename is None:
        raise DeskcheckError(
            "`text` needs `filename`, such as notes.md, which tells the format and the settings"
        )
    if text is None and filename is not None:
        raise DeskcheckError("`filename` only names `text`. To check a saved file, give `paths`")
    run = ConfinedRun(select, ignore or ())
    return run.lint(paths or ["."]) if text is None or filename is None else run.lint_text(text, filename)


def explain(
    rule: Annotated[str, Field(description="A rule's id, as a finding gives it, such as doubled-word.")],
    path: _Place = ".",
) -> str:
    """Explain a built-in or house rule: why it exists, how to fix a finding, what it leaves alone, its source."""
    return _page(ConfinedRun().explain(rule, path))


def guard(
    filename: Annotated[str, Field(description="The document's path. With both texts, it need not exist.")],
    old_text: Annotated[
        str | None, Field(description="Its source before the rewording. Default: the saved file.")
    ] = None,
    new_text: Annotated[
        str | None, Field(description="Its source after the rewording. Default: the saved file.")
    ] = None,
    old_path: Annotated[
        str | None, Field(description="A file that holds the old source, in place of `old_text`.")
    ] = None,
    allow: Annotated[
        list[str] | None,
        Field(description='What the edit was meant to change, such as ["numbers", "citations"].'),
    ] = None,
) -> Data:
    """Report what a rewording changed besides its words, such as a number, a citation, a negation or a hedge.

    Use it whenever you revise someone's prose: before saving, give `new_text`; after saving, give `old_text`.
    A text that is compared with the saved file must be the whole file. For one passage, give both texts.
    Findings are as those of `lint`, with ranges in the new text.
    """
    if old_text is not None and old_path is not None:
        raise DeskcheckError("give `old_text` or `old_path`, but not both")
    if old_text is None and new_text is None and old_path is None:
        raise DeskcheckError(
            "there is nothing to compare the file with: give `old_text`, `old_path` or `new_text`"
        )
    run = ConfinedRun()
    return run.guard(filename, old_text if old_path is None else run.text_of(old_path), new_text, allow or ())


def brief(path: _Place = ".") -> str:
    """Get the house rules, terms and faults to avoid that are in force, as a short text.

    Read it before you draft or revise prose. `path` may name a document that is still to be written.
    """
    return _page(ConfinedRun().brief(path))


def term(
    term: Annotated[str, Field(description="A word or phrase, in any case or inflection.")],
    path: _Place = ".",
    line: Annotated[
        int | None,
        Field(ge=1, description="A line of the document at `path`, to learn which sense is in force there."),
    ] = None,
) -> Data:
    """Look up a term in the project's glossary: its senses, their rules of use, and the words that they forbid.

    Also gives the preferred spellings and the house rules that bear on it. A forbidden synonym leads to its
    term. A sense that is not `available` is ruled out in this file. For a word without an entry, `glossary`
    lists the terms that have one.
    """
    return ConfinedRun().term(term, path, line)


def propose_rule(
    statement: Annotated[str, Field(description="The rule, in one plain sentence.")],
    wrong: Annotated[
        list[str], Field(min_length=1, description="Sentences that it must report, in Markdown or LaTeX.")
    ],
    right: Annotated[list[str], Field(min_length=1, description="Sentences that it must not report.")],
    words: Annotated[
        list[str] | dict[str, str] | None,
        Field(
            description="Detector: literal words or phrases, with their inflections; or each with its fix."
        ),
    ] = None,
    pattern: Annotated[
        str | None,
        Field(description="Detector: a regular expression over the printed prose, without markup."),
    ] = None,
    tokens: Annotated[
        list[dict[str, Any]] | None,
        Field(description='Detector: consecutive tokens, such as [{"lemma": "be"}, {"pos": "adverb"}].'),
    ] = None,
    sequence: Annotated[
        str | None, Field(description="Detector: a pattern of words, such as `can|may <adverb>? [<VBZ>]`.")
    ] = None,
    when: Annotated[
        dict[str, Any] | None,
        Field(description='Detector, with `require`: where something is required, as {"words": ["feet"]}.'),
    ] = None,
    require: Annotated[
        dict[str, Any] | None, Field(description='What excuses a match, as {"pattern": "Paris|English"}.')
    ] = None,
    within: Annotated[
        Literal["sentence", "paragraph"] | None,
        Field(description="Where `require` is sought. Default: sentence."),
    ] = None,
    replacement: Annotated[
        str | None, Field(description=r'The fix. "" deletes. After `pattern`, \1 is its first group.')
    ] = None,
    id: Annotated[
        str | None, Field(description="Such as lab/units. Default: made from the statement.")
    ] = None,
    authority: Annotated[
        str | None,
        Field(description="Who or what says so; never invent one. Default: the project's authors."),
    ] = None,
    tier: Annotated[
        Literal["advisory", "blocking"] | None, Field(description="A warning (the default), or an error.")
    ] = None,
    scope: Annotated[
        dict[str, Any] | None,
        Field(description="Where it applies: any of `files`, `genre`, `section`, `block` and `language`."),
    ] = None,
    path: _Place = ".",
) -> Data:
    """Try a new house rule on its own examples, and get the TOML text that adds it to the project.

    Use it when the author states a lasting preference. Give one detector; prefer `words`. If `valid`, append
    `toml` to `file` once the author agrees. Otherwise `problems` says what to change. Nothing is written.
    """
    given = {
        "id": id, "statement": statement, "authority": authority, "tier": tier,
        "words": words, "pattern": pattern, "tokens": tokens, "sequence": sequence,
        "when": when, "require": require, "within": within, "replacement": replacement,
        "scope": scope, "wrong": wrong, "right": right,
    }  # fmt: skip
    entry = {key: value for key, value in given.items() if value is not None}
    # The text to add must not be cut.
    if len(as_text(entry)) > (most := MOST_CHARACTERS // 3):
        raise DeskcheckError(f"the rule is longer than {most:,} characters: give fewer or shorter examples")
    return ConfinedRun().propose_rule(entry, path)


def _page(result: Data) -> str:
    """What was not read comes first, where no cut can reach it."""
    notes = "".join(f"Skipped {each['rule']}: {each['reason']}\n" for each in result["skipped"])
    return capped_text(f"{notes}\n{result['text']}".lstrip())


TOOLS: dict[str, Callable[..., Data | str]] = {
    "Check prose": lint,
    "Explain a rule": explain,
    "Guard a rewording": guard,
    "Get the writing brief": brief,
    "Look up a term": term,
    "Propose a house rule": propose_rule,
}

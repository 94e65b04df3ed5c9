"""The code actions for one version of a document."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from lsprotocol import types
from lsprotocol.converters import get_converter

from deskcheck.api import Diagnostic, Edit, Fix
from deskcheck.api.edits import (
    add_identity,
    add_word,
    apply_edits,
    safe_edits,
    selected_words,
    silence_file,
    silence_line,
    turn_off,
)
from deskcheck.api.values import NEVER_ALLOWED, in_language, say
from deskcheck.lsp.buffers import Snapshot
from deskcheck.lsp.client import Client
from deskcheck.lsp.edits import config_edit, edit_between, workspace_edit
from deskcheck.lsp.focus import focus_of
from deskcheck.lsp.pins import PIN_KIND
from deskcheck.lsp.publisher import Checked, Publisher

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.deskcheck"
START = "refactor"
KINDS = (QUICK_FIX, START, "source.fixAll", FIX_ALL, PIN_KIND)
OPEN_RULE_PAGE = "deskcheck.openRulePage"
ADD_WORD = "deskcheck.addWord"
ADD_IDENTITY = "deskcheck.addIdentity"
TURN_OFF = "deskcheck.turnOff"
RULE_TURNED_OFF = "deskcheck.ruleTurnedOff"
_NAMES_IN_TITLE = 3

# Made at the first code action, so that the first diagnostics do not wait for it.
_converter = cache(get_converter)


def asks_for(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(f"{kind}.".startswith(f"{wanted}.") or not wanted for wanted in map(_name, only))


def identity_finding(
    params: types.CodeActionParams, checked: Checked | None, client: Client
) -> Diagnostic | None:
    """The one on the whole paper, which is what a missing `identity` gets, if the request is about it."""
    if checked is None:
        return None
    meant, touched, _ = focus_of(params, checked, client.encoding)
    return next(
        (each for each in (*meant, *touched) if each.rule == "anonymity/identity" and each.is_summary), None
    )


def _name(kind: str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


@dataclass(frozen=True)
class Actions:
    checked: Checked
    snapshot: Snapshot
    # The open buffer of the project's deskcheck.toml, if there is one.
    config_buffer: Snapshot | None
    publisher: Publisher
    client: Client

    def quick_fixes(self, params: types.CodeActionParams) -> Iterator[types.CodeAction]:
        """What mends the text comes first, then what silences ever more."""
        focus, touched, nearby = focus_of(params, self.checked, self.client.encoding)
        for found in focus:
            yield from self._fixes(found, found.fixes)
        for found in focus:
            if found.rule == "unknown-word":
                yield from self._add_word(found)
        for found in (*touched, *nearby):
            yield from self._fixes(found, found.fixes[:1])
        marked = [*focus, *touched]
        for rule in dict.fromkeys(found.rule for found in marked):
            of_rule = [found for found in marked if found.rule == rule]
            yield from self._disable_for_lines(rule, of_rule)
            if any(found.rule == rule for found in focus):
                yield from self._about_rule(rule, of_rule)

    def _fixes(self, found: Diagnostic, fixes: Sequence[Fix]) -> Iterator[types.CodeAction]:
        preferred = next((fix for fix in fixes if fix.safe), None)
        for fix in fixes:
            title = fix.title or say(f"Fix {found.rule}", f"{found.rule} の指摘を修正する")
            yield self._action(title, [found], self._edit(fix.edits), preferred=fix is preferred)

    def _can_silence(self, rule: str) -> bool:
        return self.checked.report.format != "config" and rule not in NEVER_ALLOWED

    def _disable_for_lines(self, rule: str, findings: list[Diagnostic]) -> Iterator[types.CodeAction]:
        if not self._can_silence(rule):
            return
        comments = [(silence_line(self.checked.report, found), found) for found in findings]
        for edit in dict.fromkeys(edit for edit, _ in comments if edit):
            silenced = [found for comment, found in comments if comment == edit]
            # Clients find this action by its title, so it is the same in every language.
            yield self._action(f"Disable {rule} for this line", silenced, self._edit([edit]))

    def _about_rule(self, rule: str, findings: list[Diagnostic]) -> Iterator[types.CodeAction]:
        report = self.checked.report
        if self._can_silence(rule):
            if edit := silence_file(report, rule):
                title = say(f"Disable {rule} for this file", f"このファイルで {rule} を無効にする")
                yield self._action(title, findings, self._edit([edit]))
            yield from self._turn_off(rule, findings)
        title = say(f"Open the page of {rule}", f"{rule} の説明を開く")
        # Which house rule an id means depends on the document.
        where = [self.snapshot.uri for house in report.house_rules if house.id == rule]
        command = types.Command(self._said(title), OPEN_RULE_PAGE, arguments=[rule, *where])
        yield self._action(title, findings, None, command)

    def fix_all(self, fixed_text: str | None = None) -> Iterator[types.CodeAction]:
        """`fixed_text` is what `--fix` would write, where one fix has made room for another."""
        report = self.checked.report
        if self.checked.diagnostics is report.diagnostics:
            edits = safe_edits(report)
            if edits and fixed_text is not None and fixed_text != apply_edits(report.text, edits):
                edits = [edit_between(report.lines, fixed_text)]
        else:
            edits = safe_edits(replace(report, diagnostics=self.checked.diagnostics))
        if edits:
            title = say(
                "Fix all that deskcheck can fix safely", "deskcheck で安全に直せるものをすべて修正する"
            )
            yield types.CodeAction(self._said(title), FIX_ALL, edit=self._edit(edits))

    def _add_word(self, found: Diagnostic) -> Iterator[types.CodeAction]:
        if word := selected_words(self.checked.report, found.start, found.end):
            title = say(f'Add "{word}" to the dictionary', f"「{word}」を辞書に追加する")
            yield from self._add_to_config(title, found, lambda text: add_word(text, word), ADD_WORD, [word])

    def add_identity(self, found: Diagnostic, names: Sequence[str]) -> Iterator[types.CodeAction]:
        if names:
            shown = ", ".join(names[:_NAMES_IN_TITLE]) + ", …" * (len(names) > _NAMES_IN_TITLE)
            title = say(f"Set identity to {shown}", f"identity に {shown} を設定する")
            yield from self._add_to_config(
                title, found, lambda text: add_identity(text, names), ADD_IDENTITY, names
            )

    def _add_to_config(
        self, title: str, found: Diagnostic, change: Callable[[str], str], command: str, texts: Sequence[str]
    ) -> Iterator[types.CodeAction]:
        """An editor would leave its own edit of a file that is not open unsaved, so the server writes that."""
        config, buffer = self.checked.config, self.config_buffer
        if config is None:
            return
        if buffer is None:
            saving = types.Command(self._said(title), command, arguments=[self.snapshot.uri, *texts])
            yield self._action(title, [found], None, saving)
            return
        # A broken file is a finding of its own.
        with suppress(ValueError):
            yield self._action(
                title, [found], config_edit(change, config.text, buffer.uri, buffer, self.client)
            )

    def _turn_off(self, rule: str, findings: list[Diagnostic]) -> Iterator[types.CodeAction]:
        config, buffer = self.checked.config, self.config_buffer
        if config is None:
            return
        uri = buffer.uri if buffer else self.publisher.uri_of(config.path)
        try:
            edit = config_edit(lambda text: turn_off(text, rule), config.text, uri, buffer, self.client)
        except ValueError:
            # The file is broken, which is a finding of its own.
            return
        title = say(f"Turn off {rule} in this project", f"このプロジェクトで {rule} を無効にする")
        if config.text is None and buffer is None and not self.client.creates_files:
            # The editor may refuse an edit of a file that does not exist, so the server makes it.
            saving = types.Command(self._said(title), TURN_OFF, arguments=[self.snapshot.uri, rule])
            yield self._action(title, findings, None, saving)
            return
        command = types.Command(self._said(title), RULE_TURNED_OFF, arguments=[rule, uri, config.text or ""])
        yield self._action(title, findings, edit, command)

    def _said(self, text: str) -> str:
        return in_language(text, self.checked.report.message_language)

    def _edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        snapshot = self.snapshot
        return workspace_edit(snapshot.uri, snapshot.version, self.checked.report.lines, edits, self.client)

    def _action(
        self,
        title: str,
        findings: list[Diagnostic],
        edit: types.WorkspaceEdit | None,
        command: types.Command | None = None,
        *,
        preferred: bool = False,
    ) -> types.CodeAction:
        report = self.checked.report
        published = json.loads(self.publisher.writer.array(report.lines, findings, report.house_rules))
        diagnostics = _converter().structure(published, list[types.Diagnostic])
        return types.CodeAction(
            self._said(title),
            QUICK_FIX,
            diagnostics,
            is_preferred=preferred or None,
            edit=edit,
            command=command,
        )

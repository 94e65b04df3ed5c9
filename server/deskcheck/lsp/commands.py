"""The commands of `workspace/executeCommand`."""

from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from deskcheck.api import DeskcheckError
from deskcheck.api.page_files import page_file
from deskcheck.api.pages import page_path, text_of
from deskcheck.api.values import Language, message_of, say
from deskcheck.lsp import actions, pins
from deskcheck.lsp.citations import add_citation_command
from deskcheck.lsp.connection import Server
from deskcheck.lsp.uris import file_path
from deskcheck.lsp.venues import VenueChoice


def add_commands(server: Server) -> None:
    _add_rule_commands(server)
    _add_manuscript_commands(server)
    _add_venue_commands(server)
    _add_pin_commands(server)
    add_citation_command(server)


def _add_rule_commands(server: Server) -> None:
    @server.command("deskcheck.listRules")
    def list_rules(*arguments: Any) -> Future[list[dict[str, str]]]:
        session = server.session
        rules, anywhere = session.rules_for(), session.first_folder / "any"

        def listed(language: Language) -> list[dict[str, str]]:
            return [
                {
                    "id": rule.id,
                    "summary": str(text_of(rule, "summary", language)),
                    "group": rules.group_of(rule),
                    "page": page_path(rule).as_uri(),
                }
                for rule in sorted(rules, key=lambda rule: (rules.group_of(rule), rule.id))
            ]

        return session.worker.submit(lambda checker: listed(checker.project.message_language(anywhere)))

    @server.command(actions.OPEN_RULE_PAGE)
    def open_rule_page(*arguments: Any) -> None:
        wanted = ("a rule's id", "a document's URI") if len(arguments) == 2 else ("a rule's id",)
        rule_id, *uri = _texts(arguments, *wanted)
        rule = server.session.rules_for(*uri).get(rule_id)
        if rule is None:
            raise JsonRpcInvalidParams(
                say(f"There is no rule with the id {rule_id!r}.", f"ID が {rule_id!r} のルールはありません。")
            )
        page = page_file(rule, server.session.language)

        def unless_shown(result: Any) -> None:
            if not (isinstance(result, dict) and result.get("success")):
                server.tell(
                    say(
                        f"The page of {rule.id} is {page}. `deskcheck explain {rule.id}` prints it.",
                        f"{rule.id} の説明は {page} にあります。`deskcheck explain {rule.id}` でも表示できます。",
                    )
                )

        if server.client.shows_documents:
            server.window_show_document(
                types.ShowDocumentParams(page.as_uri(), take_focus=True), unless_shown
            )
        else:
            unless_shown(None)

    @server.command(actions.TURN_OFF)
    def turn_off(*arguments: Any) -> Future[None]:
        uri, rule_id = _texts(arguments, "a document's URI", "a rule's id")
        return server.session.turn_off(uri, rule_id, server.tell)

    @server.command(actions.RULE_TURNED_OFF)
    def rule_turned_off(rule_id: str = "", config_uri: str = "", saved_text: str = "") -> None:
        path = file_path(config_uri)
        if path is None or server.session.rules_for().get(rule_id) is None:
            raise JsonRpcInvalidParams("The arguments must be those that the code action gave.")
        server.session.worker.submit(lambda checker: checker.turn_off(path, rule_id, saved_text))
        server.tell(
            say(
                f"{rule_id} is off. Save {path.name} to keep it so.",
                f"{rule_id} を無効にしました。この設定を残すには {path.name} を保存してください。",
            )
        )


def _add_manuscript_commands(server: Server) -> None:
    @server.command("deskcheck.status")
    def status(*arguments: Any) -> Future[dict[str, Any] | None] | None:
        return server.session.status(*_texts(arguments, "a document's URI"))

    @server.command(actions.ADD_WORD)
    def add_word(*arguments: Any) -> Future[None]:
        uri, word = _texts(arguments, "a document's URI", "a word")
        return server.session.add_word(uri, word, server.tell)

    @server.command(actions.ADD_IDENTITY)
    def add_identity(*arguments: Any) -> Future[None]:
        uri, *names = _texts(arguments, "a document's URI", *["a name"] * max(len(arguments) - 1, 1))
        return server.session.add_identity(uri, names, server.tell)

    @server.command("deskcheck.relations")
    def relations(*arguments: Any) -> Future[Future[dict[str, Any]]]:
        match arguments:
            case (
                str(uri),
                {
                    "start": {"line": int(line), "character": int(column)},
                    "end": {"line": int(end_line), "character": int(end_column)},
                },
            ) if all(0 <= each < 2**31 for each in (line, column, end_line, end_column)):
                selection = types.Range(types.Position(line, column), types.Position(end_line, end_column))
                return server.session.relations(uri, selection)
        raise JsonRpcInvalidParams("This command takes: a document's URI, a range.")

    @server.command("deskcheck.houseRuleEdit")
    def house_rule_edit(*arguments: Any) -> Future[types.WorkspaceEdit]:
        wanted = "a document's URI", "some words", 'their replacement or ""'
        return server.session.house_rule_edit(*_texts(arguments, *wanted))


def _add_venue_commands(server: Server) -> None:
    @server.command("deskcheck.listVenues")
    def list_venues(*arguments: Any) -> Future[list[dict[str, Any]]]:
        return server.session.venues(next((each for each in arguments if isinstance(each, str)), None))

    @server.command("deskcheck.venueEdit")
    def venue_edit(*arguments: Any) -> Future[types.WorkspaceEdit]:
        from deskcheck.api.presets import require_venue

        uri, venue, kind = _texts(arguments, "a document's URI", "a venue's id", 'a kind or ""')
        try:
            require_venue(venue, kind)
        except DeskcheckError as error:
            raise JsonRpcInvalidParams(message_of(error)) from None
        return server.session.venue_edit(uri, VenueChoice(venue, kind))

    @server.command("deskcheck.ownVenueEdit")
    def own_venue_edit(*arguments: Any) -> Future[types.WorkspaceEdit]:
        from deskcheck.api.presets import own_preset

        if list(map(type, arguments)) != [str, int, bool, bool] or arguments[1] < 1:
            raise JsonRpcInvalidParams(
                "This command takes: a document's URI, a page limit of 1 or more, whether the references "
                "count, whether the review is blind."
            )
        uri, pages, counts_references, is_blind = arguments
        preset = own_preset(pages, counts_references=counts_references, is_blind=is_blind)
        return server.session.venue_edit(uri, VenueChoice(preset=preset))

    @server.command("deskcheck.ready")
    def ready(*arguments: Any) -> Future[dict[str, Any]]:
        return server.session.readiness(*_texts(arguments, "a document's URI"))


def _add_pin_commands(server: Server) -> None:
    @server.command(pins.PIN)
    def pin(*arguments: Any) -> Future[None]:
        (uri,) = _texts(arguments, "a document's URI")
        return server.session.set_pin(uri, True, server.tell)

    @server.command(pins.UNPIN)
    def unpin(*arguments: Any) -> Future[None]:
        (uri,) = _texts(arguments, "a document's URI")
        return server.session.set_pin(uri, False, server.tell)


def _texts(arguments: tuple[Any, ...], *wanted: str) -> tuple[str, ...]:
    if len(arguments) != len(wanted) or not all(isinstance(each, str) for each in arguments):
        raise JsonRpcInvalidParams(f"This command takes: {', '.join(wanted)}.")
    return arguments

"""The rules, by their ids as users type them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from deskcheck.api.config_faults import warn_of_config_errors
from deskcheck.api.host import QUIET, Host
from deskcheck.catalogue.registry import Registry, builtin_rules
from deskcheck.config.rule_sets import members, nearest_rule_or_set
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.model import Rule, did_you_mean, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.paths import stored_path

_ADDED_GROUP = "added"


def rule_named(name: str, rules: Registry) -> Rule:
    if rule := rules.get(name):
        return rule
    if ids := members(name):
        raise DeskcheckError(
            say(
                f'"{name}" is a set of rules. Name one of them: {", ".join(ids)}.',
                f"「{name}」はルールのセットです。次のいずれかを指定してください: {', '.join(ids)}",
            )
        )
    nearest = nearest_rule_or_set(name, rules)
    message = say(
        f'unknown rule "{name}".' + " `deskcheck rules` lists them all." * (not nearest),
        f"「{name}」というルールはありません。" + "`deskcheck rules` で一覧を表示できます。" * (not nearest),
    )
    raise DeskcheckError(did_you_mean(message, nearest, is_typed=True))


def with_added(rules: Iterable[Rule]) -> Registry:
    added = [(_ADDED_GROUP, rule) for rule in rules]
    try:
        return builtin_rules().extended(added) if added else builtin_rules()
    except ValueError as error:
        raise DeskcheckError(str(error)) from None


def selection_of(select: Sequence[str] | None, ignore: Sequence[str], rules: Registry) -> Selection:
    """An unknown name is kept, as it may be a house rule's: see `require_selected`."""
    return Selection(
        None if select is None else _listed_ids("--select", select, rules),
        _listed_ids("--ignore", ignore, rules) if any(ignore) else frozenset(),
    )


def require_selected(
    selection: Selection, engine: Engine, places: Sequence[Path], host: Host = QUIET
) -> None:
    if names := (selection.select or frozenset()) | selection.ignore:
        house_rules = {rule.id: rule for path in places for rule in engine.config.project(path).house_rules}
        known = engine.rules.with_house(house_rules.values())
        try:
            for name in sorted(names):
                if name != "all" and not members(name):
                    rule_named(name, known)
        except DeskcheckError:
            warn_of_config_errors(
                engine,
                places,
                say("house rules may be missing", "ハウスルールが欠けている可能性があります"),
                host,
            )
            raise


def rules_at(name: str, host: Host) -> Registry:
    path = stored_path(Path(name))
    if not path.exists():
        raise DeskcheckError(
            say(f"no such file or folder: {name}", f"ファイルもフォルダーもありません: {name}")
        )
    return rules_in(Engine(), path, host)


def rules_in(engine: Engine, path: Path, host: Host = QUIET) -> Registry:
    """Ours, and the house rules of the project that holds a file or a folder."""
    path = path / "any" if path.is_dir() else path
    warn_of_config_errors(
        engine, [path], say("house rules may be missing", "ハウスルールが欠けている可能性があります"), host
    )
    return engine.config.rules(path)


def _listed_ids(flag: str, values: Iterable[str], rules: Registry) -> frozenset[str]:
    names = ",".join(values).replace(",", " ").split()
    if not names:
        raise DeskcheckError(say(f"{flag} names no rule", f"{flag} にルールが指定されていません"))
    return frozenset(rule.id if (rule := rules.get(name)) else name for name in names)

"""The mode in force for one file, and its glossary."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.config.globs import Globs
from deskcheck.config.layers import Layer
from deskcheck.config.problems import Problem, nearest, problem_at
from deskcheck.config.project import ProjectConfig
from deskcheck.config.rule_sets import members, nearest_rule_or_set
from deskcheck.config.selection import Selection
from deskcheck.model import Sense, Settings, Term, ja, say
from deskcheck.model.revisions import GUARD
from deskcheck.records import replace

_OF_COMMENTS = ("invalid-suppression", "unused-suppression")


def mode_layer(path: Path, front_matter: Mapping[str, str], project: ProjectConfig, rules: Registry) -> Layer:
    _, mode = _mode_in_force(path, front_matter, project)
    if mode.only_rules is None:
        return mode
    changes = Selection(frozenset(each.name or "" for each in mode.only_rules)).layer(rules).rules
    # Neither the checks of comments nor the guard are a matter of style.
    kept = {
        name: change
        for name, change in changes.items()
        if change.on or not (name in _OF_COMMENTS or name.startswith(GUARD))
    }
    return mode._replace(rules=kept)


def with_vocabulary(
    settings: Settings, path: Path, front_matter: Mapping[str, str], project: ProjectConfig
) -> Settings:
    name, mode = _mode_in_force(path, front_matter, project)
    chosen = [each.name for each in mode.senses]
    glossary = tuple(_in_mode(term, chosen) for term in _terms_for(path, project.layers))
    about = front_matter.get("about", "").strip(" \"'") if glossary else ""
    return replace(settings, glossary=glossary, mode=name, about=about)


def unknown_names(layers: Sequence[Layer], rules: Registry) -> Iterator[tuple[Path, Problem]]:
    """Judged once all files are read, since a name may be defined in another."""
    modes = _modes(layers)
    senses = [_sense_name(term, s) for layer in layers for term, _ in layer.glossary for s in term.senses]
    for name, path, span in (layer.mode for layer in layers if layer.mode):
        if name and name not in modes:
            meant = nearest(name, modes)
            advice = (
                ""
                if meant
                else say(f" Define it under [modes.{name}].", f"[modes.{name}] の下に定義してください。")
            )
            yield (
                path,
                problem_at(
                    span,
                    say(
                        f'Unknown mode "{name}".{advice}', f"「{name}」というモードはありません。{ja(advice)}"
                    ),
                    meant,
                ),
            )
    for mode in modes.values():
        for name, path, span in mode.senses:
            if name and name not in senses:
                meant = nearest(name, senses)
                advice = (
                    ""
                    if meant
                    else say(
                        " Write the term's name, a slash and the sense's id.",
                        "用語の名前、スラッシュ、語義の ID の順に書いてください。",
                    )
                )
                yield (
                    path,
                    problem_at(
                        span,
                        say(
                            f'Unknown sense "{name}".{advice}',
                            f"「{name}」という語義はありません。{ja(advice)}",
                        ),
                        meant,
                    ),
                )
        for name, path, span in mode.only_rules or ():
            if name and name != "all" and not (rules.get(name) or members(name)):
                yield (
                    path,
                    problem_at(
                        span,
                        say(f'Unknown rule "{name}".', f"「{name}」というルールはありません。"),
                        nearest_rule_or_set(name, rules),
                    ),
                )


def _modes(layers: Sequence[Layer]) -> dict[str, Layer]:
    return {name: mode for layer in layers for name, mode in layer.modes.items()}


def _mode_in_force(
    path: Path, front_matter: Mapping[str, str], project: ProjectConfig
) -> tuple[str | None, Layer]:
    """Site generators use the key too, so a value in front matter that is no mode is not a mistake."""

    def chosen(layers: Sequence[Layer]) -> list[str | None]:
        return [layer.mode.name for layer in layers if layer.mode and layer.covers(path)]

    modes = _modes(project.layers)
    names = [*chosen(project.layers), front_matter.get("mode", "").strip(" \"'"), *chosen(project.overrides)]
    return next(((name, modes[name]) for name in reversed(names) if name and name in modes), (None, Layer()))


def _terms_for(path: Path, layers: Sequence[Layer]) -> list[Term]:
    """A later entry adds senses to a term, and replaces those with its ids."""
    terms: dict[str, Term] = {}
    for term, folder in (entry for layer in layers for entry in layer.glossary):
        earlier = terms.get(term.name, Term(term.name, ()))
        senses = {sense.id: sense for sense in earlier.senses}
        for sense in term.senses:
            available = not sense.files or Globs(folder, sense.files).match(path)
            senses[sense.id] = sense._replace(available=available)
        terms[term.name] = Term(term.name, tuple(senses.values()), (*earlier.forms, *term.forms))
    return list(terms.values())


def _in_mode(term: Term, chosen: Collection[str | None]) -> Term:
    named = [sense for sense in term.senses if _sense_name(term, sense) in chosen]
    if not named:
        return term
    senses = (s._replace(chosen=True) if s in named else s._replace(available=False) for s in term.senses)
    return term._replace(senses=tuple(senses))


def _sense_name(term: Term, sense: Sense) -> str:
    return f"{term.name}/{sense.id}"

"""The one table of deskcheck.toml's keys. The reading, the check for unknown keys and the schema come from it."""

from collections.abc import Callable, Collection, Mapping
from enum import Flag, auto
from pathlib import Path
from typing import Any, NamedTuple, get_args

from deskcheck.config.genres import genres
from deskcheck.config.layers import Choice, Layer
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.preset_files import shipped_styles, shipped_venues
from deskcheck.config.translating import glossary, house_rules, team, values
from deskcheck.config.translating.json_schema import TEXT, TEXTS, enum, map_to, one_or_more, ref, table_of
from deskcheck.config.translating.rule_entries import read_rules
from deskcheck.model import Language, say
from deskcheck.model.rules import LEVELS


class Where(Flag):
    TOP = auto()
    # The top of a file that another extends.
    SHARED = auto()
    OVERRIDE = auto()
    MODE = auto()
    EDITOR = auto()
    # chaff.yaml reads it in the same way.
    CHAFF = auto()


TOP, SHARED, OVERRIDE, MODE, EDITOR, CHAFF = Where
_ANY_TOML = TOP | SHARED
_PER_FILE = TOP | SHARED | OVERRIDE | CHAFF


class Value(NamedTuple):
    # Of the entry and the path of its file. It gives None for what is not valid.
    read: Callable[[Entry, Path, Loader], Any]
    schema: object
    # It is written under a [header] of its own.
    has_header: bool = False


class Key(NamedTuple):
    name: str
    where: Where
    value: Value
    about: str
    # The field of `Layer` that it fills, if that has another name.
    field: str = ""


def keys_in(where: Where) -> dict[str, Key]:
    return {key.name: key for key in KEYS if where in key.where}


def read_layer(fields: Mapping[str, Entry], where: Where, path: Path, loader: Loader) -> Layer:
    given = (key for key in keys_in(where).values() if key.name in fields)
    return Layer(**{key.field or key.name: key.value.read(fields[key.name], path, loader) for key in given})


def _plain(read: Callable[[Entry], object], schema: object, *, has_header: bool = False) -> Value:
    return Value(lambda entry, *_: read(entry), schema, has_header)


def _one_of(what: str, names: Callable[[], Collection[str]]) -> Value:
    return _plain(lambda entry: entry.choice(names(), what), lambda: enum(names()))


def _choices(entry: Entry, path: Path, loader: Loader) -> tuple[Choice, ...]:
    return tuple(choice for each in entry.elements() if (choice := values.read_choice(each, path)))


def _mode(entry: Entry, path: Path, loader: Loader) -> Choice | None:
    if not isinstance(entry.value, dict):
        return values.read_choice(entry, path)
    entry.reject_key(
        say(
            '"mode" chooses a mode by its name. Define one under [modes.NAME].',
            "「mode」は、モードを名前で選ぶ設定です。モードは [modes.NAME] の下に定義してください。",
        ),
        "modes",
    )
    return None


def _modes(table: Entry, path: Path, loader: Loader) -> dict[str, Layer]:
    return {each.key: read_layer(each.fields(keys_in(MODE)), MODE, path, loader) for each in table.table()}


def _overrides(entries: Entry, path: Path, loader: Loader) -> tuple[Layer, ...]:
    found = []
    for entry in entries.elements():
        layer = read_layer(entry.fields(keys_in(OVERRIDE)), OVERRIDE, path, loader)
        if layer.files:
            found.append(layer)
        elif isinstance(entry.value, dict):
            entry.reject(
                say(
                    'An override needs "files", such as files = ["posts/**"].',
                    'override には「files」が必要です（例：files = ["posts/**"]）。',
                )
            )
    return tuple(found)


_GENRE = _one_of("genre", genres)
_LANGUAGE = _one_of("language", lambda: get_args(Language))
_EDITOR_LANGUAGE = _one_of("message language", lambda: ("auto", *get_args(Language)))
_LEVEL = _plain(lambda entry: entry.choice(LEVELS, "level"), ref("level"))
_NAMES = _plain(Entry.names, TEXTS)
_GLOBS = Value(lambda entry, path, _: values.read_globs(entry, path.parent), TEXTS)
_CHOICE = Value(lambda entry, path, _: values.read_choice(entry, path), TEXT)
_VENUE = _CHOICE._replace(schema=TEXT | {"examples": lambda: list(shipped_venues())})
_RULES = Value(lambda entry, _, loader: read_rules(entry, loader.rules), ref("rules"), has_header=True)
_ALLOW = Value(team.read_allow, one_or_more(ref("allow")), has_header=True)
_OVERRIDES = Value(_overrides, one_or_more(ref("override")), has_header=True)
_MEANINGS = table_of({key: map_to(enum(known)) for key, known in values.LATEX_KEYS.items()})
_LATEX = _plain(values.read_declarations, _MEANINGS, has_header=True)
_HOUSE_RULES = Value(house_rules.read_house_rules, one_or_more(house_rules.SCHEMA), has_header=True)
_TERMS = Value(glossary.read_terms, one_or_more(glossary.SCHEMA), has_header=True)
_MODE_TABLE = map_to(lambda: table_of({name: key.value.schema for name, key in keys_in(MODE).items()}))

# Messages list the keys in this order.
KEYS = (
    Key("files", OVERRIDE, _GLOBS,
        "The files that it is for, written as in .gitignore."),
    Key("genre", _PER_FILE | MODE | EDITOR, _GENRE,
        "The kind of document. By default it goes by the file's format and name."),
    Key("language", _PER_FILE, _LANGUAGE,
        "The language of the text. By default it is detected for each file."),
    Key("level", _PER_FILE | EDITOR, _LEVEL,
        "How demanding each rule is, unless it has a level of its own."),
    Key("names", _PER_FILE, _plain(Entry.labels, TEXTS),
        "Proper names, which rules leave alone."),
    Key("words", TOP | SHARED | OVERRIDE, _plain(Entry.strings, TEXTS),
        "Words to add to the English dictionary."),
    Key("prefer", _PER_FILE, _plain(team.read_preferences, map_to(team.PREFERENCE)),
        "For each term to avoid, the term to use."),
    Key("terms", _PER_FILE, _NAMES,
        "Exact spellings."),
    Key("consistent", _PER_FILE, _plain(team.read_synonyms, one_or_more(team.SYNONYMS)),
        "Groups of synonyms, of which a text should use one."),
    Key("jargon", _PER_FILE, _NAMES,
        "In-house words."),
    Key("required_sections", _PER_FILE, _NAMES,
        "Texts that some heading must contain."),
    Key("message_language", _PER_FILE, _LANGUAGE,
        "The language of messages and hovers."),
    Key("messageLanguage", EDITOR, _EDITOR_LANGUAGE,
        'The language of messages and hovers; "auto" is the editor\'s.', field="message_language"),
    Key("root", TOP, Value(values.read_root, TEXT),
        "The main LaTeX or Typst file. By default it is found from the includes."),
    Key("include", TOP | CHAFF, _GLOBS,
        "More files to check in a folder, as plain text. Written as in .gitignore."),
    Key("exclude", TOP | CHAFF, _GLOBS,
        "Files to leave out, written as in .gitignore."),
    Key("encoding", TOP, _plain(values.read_encoding, TEXT),
        'The encoding of files whose bytes are ambiguous, such as "shift_jis". By default it is guessed.'),
    Key("venue", TOP | EDITOR, _VENUE,
        "A venue's id, or the path of a preset file."),
    Key("kind", TOP | EDITOR, _CHOICE,
        "The kind of paper. `deskcheck presets VENUE` lists a venue's kinds."),
    Key("identity", TOP, _NAMES,
        "Names, handles and affiliations that a double-blind paper must not show."),
    Key("pdf", TOP, Value(values.read_path, TEXT),
        "The built PDF. By default it is found where the build puts it."),
    Key("style", _ANY_TOML | CHAFF, _one_of("style", shipped_styles),
        "A style guide for Japanese."),
    Key("rules", _ANY_TOML | OVERRIDE | EDITOR, _RULES,
        'For each rule: "off", a severity, a level, a limit, or a table.'),
    Key("rules", MODE, Value(_choices, TEXTS),
        "The only rules that are on in this mode.", field="only_rules"),
    Key("senses", MODE, Value(_choices, TEXTS),
        "The senses of the glossary's terms that this mode means."),
    Key("allow", TOP, _ALLOW,
        "Text that is never reported."),
    Key("override", TOP, _OVERRIDES,
        "Other settings for some of the files."),
    Key("latex", _ANY_TOML, _LATEX,
        "What your own commands and environments mean.", field="declarations"),
    Key("extends", _ANY_TOML, _plain(Entry.elements, TEXTS),
        "Shared TOML files with house rules, terms and settings."),
    Key("house_rule", _ANY_TOML, _HOUSE_RULES,
        "A rule of your own.", field="house_rules"),
    Key("term", _ANY_TOML, _TERMS,
        "The glossary: terms with their senses.", field="glossary"),
    Key("modes", _ANY_TOML, Value(_modes, _MODE_TABLE, has_header=True),
        "Named selections of rules, senses and genre."),
    Key("mode", _ANY_TOML | OVERRIDE, Value(_mode, TEXT),
        "The mode in force, by its name under `modes`."),
)  # fmt: skip

"""The keys that say what a paper's source must have. The final version and each kind may set them anew."""

from deskcheck.config.parsing.entries import Entry
from deskcheck.config.presets.tables import Readers, given, list_of, positive_count, read_record
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import say
from deskcheck.model.venues import FrontMatterItem, RequiredSection, Template

_TEMPLATE = LazyPattern(
    r"\\(?:documentclass|usepackage)\s*(?:\[([^\]]*)\])?\s*\{\s*([^{}\s]+)\s*\}|([\w.-]+)"
)


def _templates(entry: Entry) -> tuple[Template, ...] | None:
    command = "usepackage" if entry.key == "template_style" else "documentclass"
    return list_of(lambda each: _template(each, command))(entry) or None


def _template(entry: Entry, command: str) -> Template | None:
    if not (line := entry.string()):
        return None
    if not (match := _TEMPLATE.fullmatch(line.strip())):
        entry.expected(
            say(
                f'a name, or a line such as "\\\\{command}[option]{{name}}"',
                f"名前か、「\\\\{command}[option]{{name}}」のような行",
            )
        )
        return None
    options = (option.strip() for option in (match[1] or "").split(","))
    return Template(match[2] or match[3], tuple(filter(None, options)))


def _section(entry: Entry) -> RequiredSection | None:
    if isinstance(entry.value, str):
        return RequiredSection(entry.value) if entry.string() else None
    readers: Readers = {
        "title": Entry.string,
        "position": lambda each: each.choice(("last", "before-references"), "position"),
        "also": Entry.strings,
        "any_case": Entry.boolean,
    }
    values = read_record(entry, readers, ("title",))
    return RequiredSection(**given(values)) if values else None


def _front_matter_item(entry: Entry) -> FrontMatterItem | None:
    if isinstance(entry.value, str):
        return FrontMatterItem(entry.value.removeprefix("\\")) if entry.string() else None
    readers: Readers = {
        "name": lambda each: (name := each.string()) and name.removeprefix("\\"),
        **dict.fromkeys(("label", "unless_option", "date_format"), Entry.string),
        "over_pages": positive_count,
    }
    values = read_record(entry, readers, ("name",))
    return FrontMatterItem(**given(values)) if values else None


DEMANDS: Readers = {
    **dict.fromkeys(("template", "template_style"), _templates),
    "template_forbids": Entry.strings,
    **dict.fromkeys(("title_prefix", "title_suffix"), Entry.string),
    **dict.fromkeys(("blind", "names_required", "line_numbers"), Entry.boolean),
    **dict.fromkeys(
        ("abstract_words_max", "abstract_characters_max", "words_min", "words_max"), positive_count
    ),
    "required_sections": list_of(_section),
    "required_front_matter": list_of(_front_matter_item),
}

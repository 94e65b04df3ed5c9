"""References whose key no label defines."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from deskcheck.model import (
    ArgumentFact,
    CannotCheck,
    CommandFact,
    Fact,
    LabelFact,
    LazyPattern,
    Manuscript,
    RefFact,
    Seen,
    VerbatimFact,
    Verdict,
    by_format,
    did_you_mean,
    facts,
    ja,
    nearest_name,
    say,
)
from deskcheck_rules.tex.build_steps import BuildSteps
from deskcheck_rules.tex.bulk import fail_in_bulk
from deskcheck_rules.tex.label_code import LabelCode
from deskcheck_rules.tex.out_of_sight import OutOfSight
from deskcheck_rules.tex.starred_names import may_stand_for
from deskcheck_rules.tex.unreachable import built_copy
from deskcheck_rules.tex.wholeness import cannot_read

# Labels that classes and packages define: lastpage, totpages (loaded by acmart), pageslts, memoir, elsarticle.
_FROM_PACKAGES = LazyPattern(
    r"(?:Very)?LastPages?|TotPages|FirstPage|lastpage|lastsheet|pagesLTS\..+|tocindent-?\d"
    r"|LastBibItem|jmlr(?:start|end)|(?i:(?:last|first|end)_?page\d*)|TotalPages"
)
_PART_OF_A_BOOK = LazyPattern(r"(?i).*\.(?:tex|ltx|rnw|lhs|lyx)")
_TEXT_FILE = LazyPattern(r"[^.]*(?:\.\./[^.]*)*(?:\.tex|\.aux)?")
_LINE_KEY = LazyPattern(r"(?i)line|ln\b|lst|code")
# A file without a root that lacks more labels than this is taken for a part of something larger.
_MOST_IN_A_LONE_FILE = 5
_PART = LazyPattern(r"[A-Z]?[a-z]+|[A-Z]+|\d+")


def _judge_keys(manuscript: Manuscript, *, in_full: bool = False) -> Iterator[Verdict]:
    labels = {label.value.name for label in manuscript.read(facts(LabelFact))}
    unresolved = [ref for ref in manuscript.read(facts(RefFact)) if ref.value.name not in labels]
    if not unresolved:
        return
    used = {ref.value.name for ref in manuscript.read(facts(RefFact))}
    external, unread_external = _external_labels(manuscript)
    labels |= external
    # A command that cannot be seen through may make a label of what it is given.
    given = {argument.value.name for argument in manuscript.read(facts(ArgumentFact))}
    missing = _missing({ref.value.name for ref in unresolved} - given, labels)
    unseen = OutOfSight(manuscript)
    missing = {key for key in missing if not unseen.makes_label(key)}
    code = LabelCode(manuscript)
    if not in_full:
        missing = {key for key in missing if not code.names(key)}
    undefined = [ref for ref in unresolved if ref.value.name in missing]
    # Another document's labels come from its .aux file, so its source need not be here.
    prefixes = tuple(unread_external)
    certain = [ref for ref in undefined if not ref.value.name.startswith(prefixes)]
    if undefined and not certain:
        names = ", ".join(unread_external.values())
        raise CannotCheck(
            say(
                f"some references may point into {names}, which could not be read",
                f"参照先かもしれない {names} を読み込めませんでした",
            )
        )
    # The build may rewrite its references, and its labels lie in the other copies.
    if certain and not in_full and (copy := built_copy(manuscript)):
        raise cannot_read([copy])
    if certain and manuscript.unread:
        if not in_full and (built := _yet_to_be_built(manuscript)):
            raise cannot_read(built)
        unread = ", ".join(dict.fromkeys(manuscript.unread))
        yield _summary(certain, say(f"{unread} could not be read.", f"「{unread}」を読み込めませんでした。"))
    elif not manuscript.whole and len({ref.value.name for ref in certain}) > _MOST_IN_A_LONE_FILE:
        yield _summary(
            certain,
            say(
                "No file was found that includes this one; name it with “% !TEX root = …”.",
                "このファイルを読み込む親ファイルが見つかりません。「% !TEX root = …」で指定してください。",
            ),
        )
    elif (is_bulk := fail_in_bulk({ref.value.name for ref in certain}, used)) and not in_full:
        yield _summary(
            certain,
            say("Is a part of the manuscript left out?", "原稿の一部が読み込まれていない可能性があります。"),
        )
    else:
        choices = tuple(sorted(label for label in labels if "*" not in label))
        meant = _suggestions(choices)
        for ref in certain:
            key = ref.value.name
            is_unsure = ref.value.is_conditional or _name(key) in given or _may_lie_elsewhere(manuscript, key)
            is_unsure = is_unsure or is_bulk or code.may_make_labels or unseen.may_make_label(key)
            verdict = _verdict(ref, manuscript.whole, meant[key])
            yield verdict._replace(at_most="warning") if is_unsure else verdict


def _yet_to_be_built(manuscript: Manuscript) -> list[str]:
    steps = BuildSteps(manuscript)
    return [name for name in manuscript.unread if steps.prospect(name, [""], (".tex",)) != "never"]


def _may_lie_elsewhere(manuscript: Manuscript, key: str) -> bool:
    """In a root that was not found, an optional file that is absent, or a listing that is read from a file."""
    if not manuscript.whole:
        folder, own = manuscript.root.parent, manuscript.root.name
        return any(_PART_OF_A_BOOK.fullmatch(name) and name != own for name in manuscript.names_in(folder))
    if any(
        each.optional and not each.target and _TEXT_FILE.fullmatch(each.name)
        for each in manuscript.inclusions
    ):
        return True
    listings = manuscript.read(facts(VerbatimFact)) if _LINE_KEY.match(key) else ()
    return any("input" in listing.value.name.lower() for listing in listings)


def _external_labels(manuscript: Manuscript) -> tuple[set[str], dict[str, str]]:
    """The labels that `\\externaldocument` brings in, and by prefix the documents that cannot be read."""
    labels: set[str] = set()
    unread: dict[str, str] = {}
    for command in manuscript.read(facts(CommandFact)):
        if command.value.name.lstrip("\\") == "externaldocument" and command.value.arguments:
            *options, name = command.value.arguments
            prefix = options[0] if options else ""
            other = manuscript.other(manuscript.root.parent / f"{name.removesuffix('.tex')}.tex")
            if other is None:
                unread[prefix] = name
            else:
                labels.update(prefix + label.value.name for label in other.read(facts(LabelFact)))
    return labels, unread


def _missing(keys: set[str], labels: Collection[str]) -> set[str]:
    """A `*` in a key or a label stands for what a macro prints, so such a key cannot be judged."""
    # A label that could be anything would silence the rule.
    patterns = [label for label in labels if "*" in label and label.strip("*")]
    return {
        key
        for key in keys
        if key not in labels
        and "*" not in key
        and not _FROM_PACKAGES.fullmatch(key)
        and not any(may_stand_for(pattern, key) for pattern in patterns)
    }


def _summary(refs: Sequence[Seen[Fact]], reason: str) -> Verdict:
    first_uses = {ref.value.name: ref for ref in reversed(refs)}
    others = [ref for ref in refs[1:] if first_uses[ref.value.name] is ref]
    more = f" or for {len(others)} other {'key' if len(others) == 1 else 'keys'}" if others else ""
    related = tuple(
        (
            ref,
            say(
                f"No label was found for “{ref.value.name}”.", f"ラベル「{ref.value.name}」が見つかりません。"
            ),
        )
        for ref in others[:20]
    )
    more_ja = f"ほか{len(others)}件" if others else ""
    key = refs[0].value.name
    message = say(
        f"No label was found for “{key}”{more}. {reason}",
        f"ラベル「{key}」{more_ja}が見つかりません。{ja(reason)}",
    )
    return Verdict(refs[0], message, related=related, at_most="warning")


def _verdict(ref: Seen[Fact], is_whole: bool, meant: str | None) -> Verdict:
    key = ref.value.name
    message = say(f"There is no label “{key}”.", f"ラベル「{key}」がありません。")
    if not is_whole:
        message = say(
            f"There is no label “{key}” in this file, and no file was found that includes it.",
            f"このファイルにラベル「{key}」がなく、親ファイルも見つかりません。",
        )
    if meant is None:
        return Verdict(ref, message)
    return Verdict(ref, did_you_mean(message, meant), suggestions=(meant,), raw=True)


class _Suggestions(dict[str, str | None]):
    """The nearest label to each key, found on demand."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._by_name = {_name(label): label for label in labels}

    def __missing__(self, key: str) -> str | None:
        # A shared "sec:" says nothing, so the slips allowed grow with the rest of the key alone.
        slips = max(1, len(_name(key)) // 3)
        near = nearest_name(key, self._labels, slips=slips)
        self[key] = near or self._by_name.get(_name(key)) or self._renamed(key)
        return self[key]

    def _renamed(self, key: str) -> str | None:
        """A label of the same kind with words added, dropped, shortened or in another order."""
        kind, parts = key.removesuffix(_name(key)), _parts(key)
        kin = [
            label
            for label in self._labels
            if label.startswith(kind) and (_covers(parts, _parts(label)) or _covers(_parts(label), parts))
        ]
        return nearest_name(key, kin) if kin else None


_suggestions = lru_cache(maxsize=4)(_Suggestions)


def _name(key: str) -> str:
    return key.partition(":")[2] or key


@lru_cache(maxsize=2**12)
def _parts(key: str) -> list[str]:
    return [part.lower() for part in _PART.findall(_name(key))]


def _covers(whole: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether each part is one of the whole's, or the start of one."""
    return any(len(part) > 2 for part in parts) and all(
        part in whole or (len(part) > 2 and part.isalpha() and any(each.startswith(part) for each in whole))
        for part in parts
    )


def _left_to_its_own_rule(manuscript: Manuscript, *, in_full: bool = False) -> Iterator[Verdict]:
    return iter(())


judge_keys = by_format(_judge_keys, typst=_left_to_its_own_rule)

"""Links whose target should be in their own file."""

from collections.abc import Iterator
from urllib.parse import unquote

from deskcheck.model import (
    CannotCheck,
    Context,
    Example,
    LazyPattern,
    LinkDefinitionFact,
    LinkFact,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Seen,
    Trigger,
    Verdict,
    by_format,
    did_you_mean,
    facts,
    from_source,
    nearest_with_same_digits,
    say,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.own_ways import FEWEST_GAPS, Way, is_own_way
from deskcheck_rules.common.sites import site_of
from deskcheck_rules.sources import CHAFF, COMMONMARK
from deskcheck_rules.structure.link_addresses import Target, once_if_most, targets_in_use, wrong_address
from deskcheck_rules.structure.link_anchors import Anchors, is_anchor_beside
from deskcheck_rules.structure.link_folders import has_unseen_anchors, is_joined_by_template, resolved_by_site
from deskcheck_rules.structure.link_shapes import NearbyLinks, misread_site
from deskcheck_rules.structure.link_sites import Site
from deskcheck_rules.structure.markup import without
from deskcheck_rules.structure.notebook_links import lost_attachments
from deskcheck_rules.structure.rst_references import judge_targets
from deskcheck_rules.structure.site_settings import labels_defined_in

# A name that mkdocstrings or rustdoc looks up, or the second half of a pattern such as [a-z][0-9].
_NOT_A_LABEL = LazyPattern(r"`?[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)+(?:\(\))?`?|\^?(?:\w-\w)+\W*|\W*")
_PLAIN_BRACKETS = LazyPattern(r"(?<!\])\[[^\W\d_]{2}[^\[\]]{0,40}\](?![\[:])")
_MOST_UNDEFINED = 5
_STUBS = Way(r"\]\(\)", fewest=FEWEST_GAPS)


def _judge_empty(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen in manuscript.read(from_source(_empty_links)):
        yield Verdict(seen, say("This link has no target.", "リンク先が空です。"))


def _empty_links(passage: Passage) -> Iterator[Mark[None]]:
    for link, start, end in passage.facts_of(LinkFact):
        if not link.name and link.label is None:
            yield Mark(None, start, end)


def _judge_markdown(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    targets = targets_in_use(manuscript, everywhere=context.in_full and not context.settings.follows_chaff)
    own = [seen for seen in targets if seen.value.address[:1] in ("", "#")]
    if not own:
        return
    anchors, site = Anchors(manuscript), Site(manuscript)
    defined = [seen.value.name for seen in manuscript.read(facts(LinkDefinitionFact))]
    undefined: list[Seen[Target]] = []
    dead: list[Verdict] = []
    sound: set[str] = set()
    in_site: list[Seen[Target]] = []
    is_exact = _has_known_anchors(manuscript, site, context)
    for seen in own:
        address, is_image, label, *_ = seen.value
        if label:
            if not (
                label in defined
                or anchors.incomplete
                or _is_looked_up(label, defined, anchors, site)
                or _is_defined_otherwise(label, defined, manuscript, site)
            ):
                undefined.append(seen)
        elif not address:
            if manuscript.root.name == "SUMMARY.md":
                continue  # mdBook's draft chapter
            if not (context.in_full or is_image) and is_own_way(manuscript, _STUBS):
                continue
            yield Verdict(
                seen,
                say(
                    f"This {'image' if is_image else 'link'} has no target.",
                    f"{'画像のパス' if is_image else 'リンク先'}が空です。",
                ),
            )
        elif is_exact:
            in_site.append(seen)
        elif anchors.has(
            anchor := site.spelt(unquote(address[1:])), as_chaff=context.settings.follows_chaff
        ) or is_anchor_beside(manuscript, anchor):
            sound.add(anchor)
        else:
            meant = anchors.nearest(anchor, site)
            if meant or not (anchors.incomplete or site.uses("shared labels")):
                message = say(
                    f"No heading or anchor of this file is “#{anchor}”.",
                    f"このファイルに「#{anchor}」という見出しやアンカーはありません。",
                )
                dead.append(wrong_address(seen, message, meant and f"#{meant}"))
    if undefined and not (defined or context.in_full):
        meant_to_print = {seen.value for seen in manuscript.read(from_source(_beside_plain_brackets))}
        undefined = [seen for seen in undefined if seen.value.label not in meant_to_print]
    if dead and not context.in_full:
        resolved = resolved_by_site(manuscript, site, set(map(_anchor_of, dead)))
        dead = [each for each in dead if _anchor_of(each) not in resolved]
    if (dead or undefined) and not context.in_full:
        site.require_built_page()
    yield from _undefined_labels(undefined, defined)
    if in_site:
        from deskcheck_rules.structure.link_routes import judge_own_anchors

        yield from judge_own_anchors(manuscript, in_site)
    if dead and (_are_prefixed(dead, anchors) or has_unseen_anchors(manuscript, site)):
        raise CannotCheck(
            say(
                "the site seems to join its pages, or to make its own anchors",
                "サイトがページを連結しているか、独自のアンカーを作っているようです",
            )
        )
    if context.in_full:
        yield from dead
        return
    nearby = NearbyLinks(manuscript, site)
    slips = [each for each in dead if not nearby.excuse_anchor(_anchor_of(each), anchors)]
    yield from once_if_most(slips, len(sound))
    if len(slips) < len(dead):
        raise misread_site()


def _has_known_anchors(manuscript: Manuscript, site: Site, context: Context) -> bool:
    """Whether a known generator makes a page of this file alone."""
    if site_of(manuscript) is None or context.settings.follows_chaff:
        return False
    from deskcheck_rules.common.routes import routes_of

    routes = routes_of(manuscript)
    if not (routes and routes.homes.get(manuscript.root)):
        return False
    return routes.site.generator != "jekyll" or not is_joined_by_template(manuscript, site)


def _beside_plain_brackets(passage: Passage) -> Iterator[Mark[str]]:
    """The labels in a passage that sets other words in brackets too, as for the names of buttons."""
    if any(_PLAIN_BRACKETS.search(mapped.block.text) for mapped in passage.blocks):
        for link, start, end in passage.facts_of(LinkFact):
            if link.label:
                yield Mark(link.label, start, end)


def _anchor_of(dead: Verdict) -> str:
    return unquote(dead.at.value.address[1:]) if dead.at else ""


def _are_prefixed(dead: list[Verdict], anchors: Anchors) -> bool:
    return sum(map(anchors.has_with_prefix, set(map(_anchor_of, dead)))) > 1


def _undefined_labels(links: list[Seen[Target]], defined: list[str]) -> Iterator[Verdict]:
    if (count := len({seen.value.label for seen in links})) > _MOST_UNDEFINED:
        message = say(
            f"{count} labels have no definition in this file. The site may add them from another.",
            f"{count} 個のラベルが、このファイルで定義されていません。"
            "サイト側で別のファイルから補われる可能性もあります。",
        )
        related = tuple(
            (
                seen,
                say(
                    f"“[{seen.value.label}]” is not defined.",
                    f"「[{seen.value.label}]」は定義されていません。",
                ),
            )
            for seen in links[1:50]
        )
        yield Verdict(links[0], message, related=related)
        return
    for seen in links:
        message = say(
            f"There is no definition of “[{seen.value.label}]”, so the brackets are printed.",
            f"「[{seen.value.label}]」の定義がないため、角括弧がそのまま表示されます。",
        )
        yield Verdict(seen, did_you_mean(message, nearest_with_same_digits(seen.value.label, defined)))


def _is_looked_up(label: str, defined: list[str], anchors: Anchors, site: Site) -> bool:
    if _NOT_A_LABEL.fullmatch(label):
        return True
    # Pandoc and mkdocs-autorefs take a heading for a label, and autorefs one on any page.
    if anchors.has_heading(label) and (site.is_pandoc or site.uses("mkdocs")):
        return True
    shares = site.mentions("mkdocs", "autorefs", "mkdocstrings") or (
        site.is_pandoc and site.uses("shared labels")
    )
    return shares and not nearest_with_same_digits(label, defined)


def _is_defined_otherwise(label: str, defined: list[str], manuscript: Manuscript, site: Site) -> bool:
    if "{" in label or any("{" in name and label.startswith(name.partition("{")[0]) for name in defined):
        return True  # by a template's loop
    if site.adds_label(label):
        return True
    return not site.is_commonmark and any(
        label in seen.value for seen in manuscript.read(from_source(_in_paragraphs))
    )


def _in_paragraphs(passage: Passage) -> Iterator[Mark[frozenset[str]]]:
    """The labels of definitions that follow text without a blank line, which older parsers allow."""
    if "]:" in passage.source and passage.blocks:
        yield Mark(frozenset(labels_defined_in(without(passage, "verbatim", "comment"))), 0, 0)


RULE = Rule(
    id="broken-link",
    summary=say(
        "A link has no target, or names an anchor or a label that its file lacks.",
        "リンク先が空か、ファイルにないアンカーやラベルを指しています。",
    ),
    why=say(
        "The reader clicks and gets nowhere, or sees the brackets. Renaming a heading breaks its links unseen.",
        "クリックしてもどこにも飛ばないか、角括弧がそのまま表示されます。見出しを書き換えると、"
        "気づかないうちにリンクが切れます。",
    ),
    how_to_fix=say(
        "Give the target, correct the anchor, or define the label. The editor offers the nearest anchor.",
        "リンク先を書くか、アンカーを直すか、ラベルを定義してください。"
        "エディターには最も近いアンカーが候補として出ます。",
    ),
    leaves_alone=(
        "In a site of Hugo, Jekyll, MkDocs, Docusaurus, mdBook or Quarto: an anchor that this generator makes, or "
        "that a template or an included file may supply. Elsewhere: "
        "an anchor that GitHub, GitLab, MkDocs, mdBook, Sphinx, Pandoc, Hugo, Jekyll, VitePress or Docusaurus "
        "would make of a heading, any with a heading's letters and digits or a transliteration of them, "
        "`#` and `#top`, and labels that name code (`[run][tides.run]`). In a file that "
        "includes others, and in a Sphinx or Quarto project, only a near miss of an anchor is reported. Also "
        "labels that the site's settings add, empty links that carry attributes, and, unless the project names "
        "this rule, definitions that no link uses and, in a site with a generator, an anchor that is a heading's "
        "text (`<#Tide Tables>`) or a heading of a neighbouring page. Where a Jekyll template joins the pages, "
        "their anchors and the values in their front matter count too. Anchors are not judged "
        "where the pages of a folder show that "
        "an unknown generator joins them or makes its own, and a page on which most fail gets one finding."
        " By default also: empty links in a draft that has five or more, in several pages; anchors of a shape that "
        "mostly fails in the pages nearby; and, but for a near miss, those of a page that a component or a "
        "template's loop fills."
        " With a `chaff.yaml`, only the letters and digits of an anchor count, and definitions that no"
        " link uses are left alone."
        " In reStructuredText it reports a reference with no such target or heading, unless an included"
        " file or the build may supply one."
    ),
    sources=(CHAFF, COMMONMARK),
    severity="warning",
    habit="message",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(
        OnManuscript(by_format(_judge_empty, markdown=_judge_markdown, rst=judge_targets)),
        OnManuscript(lost_attachments),
    ),
    trigger=Trigger(kinds=("link", "image", "link-definition", "name-use")),
    examples=(
        Example("## Tide tables\n\nSee [the tables](⟦#tide-table⟧) and ⟦[the map]()⟧.", format="markdown"),
        Example("Read ⟦[the manual][manual]⟧ first.", format="markdown"),
        Example("The data are in ⟦\\href{}{our archive}⟧.", format="latex"),
        Example(
            "## What's new?\n\n## 使い方\n\nSee [the news](#whats-new) and [usage](#使い方).",
            format="markdown",
        ),
        Example("## 使い方\n\n[手順](⟦#使いかた⟧)を参照してください。", format="markdown"),
        Example("## Wind & tide\n\nSee [above](#wind-and-tide).", format="markdown"),
        Example(
            "## Tide tables\n\nSee [above](#Tide_Tables).\n\n[old]: #gone",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example(
            "## Tides\n\n## Tides\n\nSee [the second](#tides-1) and [the third](⟦#tides-2⟧).",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example('<a id="r&amp;d"></a>\n\nSee [research](#r%26d).', format="markdown"),
    ),
)

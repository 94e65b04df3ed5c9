from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from deskcheck.model import (
    Context,
    Example,
    Manuscript,
    Message,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    by_format,
    say,
)
from deskcheck_rules.common.notebooks import is_notebook
from deskcheck_rules.common.sites import site_of
from deskcheck_rules.sources import CHAFF
from deskcheck_rules.structure.link_addresses import (
    NOT_A_FILE,
    Target,
    once_if_most,
    targets_in_use,
    wrong_address,
)
from deskcheck_rules.structure.link_anchors import Anchors, is_anchor_beside
from deskcheck_rules.structure.link_shapes import NearbyLinks, misread_site
from deskcheck_rules.structure.link_sites import MARKDOWN_SUFFIXES, Site
from deskcheck_rules.structure.notebook_links import is_on_server, may_be_written
from deskcheck_rules.structure.rst_references import judge_files

# A page that lacks more files than this, and most of those that it names, is part of something larger.
_MOST_MISSING = 2


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    targets = targets_in_use(manuscript, everywhere=context.in_full)
    if site_of(manuscript) is None:
        yield from _under_any_generator(manuscript, context, targets)
        return
    from deskcheck_rules.common.routes import routes_of
    from deskcheck_rules.structure.link_routes import SiteLinks, unproven

    routes = routes_of(manuscript)
    links = routes and SiteLinks(manuscript, routes)
    if links:
        yield from links.judge([seen for seen in targets if links.takes(seen.value)])
        targets = [seen for seen in targets if not links.takes(seen.value)]
    yield from _under_any_generator(manuscript, context, targets)
    if routes and links and links.has_unproven:
        raise unproven(routes)


def _under_any_generator(
    manuscript: Manuscript, context: Context, targets: Sequence[Seen[Target]]
) -> Iterator[Verdict]:
    site, follows_chaff = Site(manuscript), context.settings.follows_chaff
    nearby, is_misread = NearbyLinks(manuscript, site), False
    files: dict[str, Path | None] = {}
    pages: dict[Path, Anchors | None] = {}
    missing: dict[str, list[Seen[Target]]] = {}
    dead: list[Verdict] = []
    sound: set[str] = set()
    for seen in targets:
        written, _, anchor = seen.value.address.partition("#")
        if not written or NOT_A_FILE.search(written) or is_on_server(manuscript, written):
            continue
        path, anchor = unquote(written.partition("?")[0]), site.spelt(unquote(anchor))
        if path not in files:
            files[path] = site.find(path)
        if (file := files[path]) is None:
            if ("/" in path or "." in path or not is_anchor_beside(manuscript, path)) and not may_be_written(
                manuscript, path
            ):
                missing.setdefault(path, []).append(seen)
        elif anchor and (file.suffix in MARKDOWN_SUFFIXES or is_notebook(file)):
            if file not in pages:
                other = manuscript.other(file)
                pages[file] = Anchors(other) if other else None
            if (
                not (anchors := pages[file])
                or anchors.incomplete
                or anchors.has(anchor, as_chaff=follows_chaff)
            ):
                sound.add(seen.value.address)
            elif not context.in_full and nearby.excuse_anchor(anchor, anchors):
                is_misread = True
            else:
                meant = anchors.nearest(anchor, site)
                message = say(
                    f"No heading or anchor of {file.name} is “#{anchor}”.",
                    f"{file.name} に「#{anchor}」という見出しやアンカーはありません。",
                )
                dead.append(wrong_address(seen, message, meant and f"{written}#{meant}"))
    if (dead or missing) and not context.in_full:
        site.require_built_page()
    yield from dead if context.in_full else once_if_most(dead, len(sound))
    excused = [
        path for path in missing if not context.in_full and site.is_certain(path) and nearby.excuse_path(path)
    ]
    missing = {path: links for path, links in missing.items() if path not in excused}
    yield from _missing_files(site, missing, sum(map(bool, files.values())), context.in_full)
    if is_misread or excused:
        raise misread_site()


def _missing_files(
    site: Site, missing: dict[str, list[Seen[Target]]], found: int, in_full: bool
) -> Iterator[Verdict]:
    absent: dict[str, list[Seen[Target]]] = {}
    for path, links in missing.items():
        if not site.is_certain(path) or (not in_full and site.may_serve(path)):
            continue
        if meant := site.respelt(path):
            for seen in links:
                _, mark, anchor = seen.value.address.partition("#")
                yield wrong_address(seen, _no_file(path), meant.replace(" ", "%20") + mark + anchor)
        elif in_full or not site.may_generate(path):
            absent[path] = links
    if len(absent) <= max(_MOST_MISSING, found):
        yield from (Verdict(seen, _no_file(path)) for path in absent for seen in absent[path])
        return
    first, *others = absent
    message = say(
        f"“{first}” and {len(others)} other files that this page names are missing. "
        "This folder may be only part of a site.",
        f"このページが参照するファイルのうち、「{first}」ほか {len(others)} 件がありません。"
        "このフォルダーはサイトの一部だけかもしれません。",
    )
    related = tuple((absent[path][0], _no_file(path)) for path in others[:50])
    yield Verdict(absent[first][0], message, related=related, at_most="info")


def _no_file(path: str) -> Message:
    return say(f"There is no file “{path}”.", f"ファイル「{path}」がありません。")


RULE = Rule(
    id="cross-doc-broken-link",
    summary=say(
        "A link or an image names a file that does not exist, or an anchor that the file lacks.",
        "リンクや画像が、存在しないファイルやアンカーを指しています。",
    ),
    why=say(
        "Moving a file or renaming a heading breaks the links in other files, where nobody is looking.",
        "ファイルを移動したり見出しを書き換えたりすると、目の届かないほかのファイルでリンクが切れます。",
    ),
    how_to_fix=say(
        "Correct the path or the anchor. The editor offers the nearest one.",
        "パスかアンカーを直してください。エディターには最も近いものが候補として出ます。",
    ),
    leaves_alone=(
        "In a site of Hugo, Jekyll, MkDocs, Docusaurus, mdBook or Quarto: whatever that generator resolves, or a "
        "template, a plug-in or a redirect may supply. Elsewhere: "
        "web addresses, templates, and paths as site generators rewrite them: `.html` or nothing for `.md`, a "
        "folder for its index, and `/` for the site's root. Addresses that only the built site may have are not "
        "judged, nor are files that Git ignores or that the build's settings and scripts name. "
        "A page that lacks most of the files it names gets one "
        "finding for them all. Unless the project names this rule, so does one on which most anchors fail, and "
        "a page that its book's contents leave out is not checked. In a site with a generator, neither is "
        "an asset whose name a file elsewhere in the site has, nor an `.html` page unless a near name shows a typo."
        " By default also: links of a shape that mostly fails in the pages nearby, and, but for a near miss, "
        "anchors of a page that a component or a template's loop fills. The rule is then listed as skipped."
        " Unlike chaff, which sees only the pages that it is given, it looks on the disk, and so reports a"
        " missing image or folder too."
        " In reStructuredText it works only in a Sphinx project, where it reports a missing page of `:doc:` or"
        " `toctree` and a missing image, include or download, unless the build may make the file."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="message",
    formats=("markdown", "rst"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(by_format(judge, rst=judge_files)),),
    trigger=Trigger(kinds=("link", "image", "link-definition", "name-use"), text=("{{", "{%")),
    examples=(
        Example(
            "See [the setup](⟦set-up.md⟧) and [its steps](⟦setup.md#steps⟧).",
            format="markdown",
            files={"setup.md": "# Setup\n\nMoor the buoy.\n"},
        ),
        Example(
            "See [the steps](setup.html#steps), also [on the site](/setup/#steps).",
            format="markdown",
            files={"setup.md": "# Steps\n\nMoor the buoy.\n"},
        ),
        Example(
            "[手順](⟦setup.md#手順⟧)を参照してください。",
            format="markdown",
            files={"setup.md": "# 準備\n\nブイを係留します。\n"},
        ),
        Example(
            "[準備](setup.md#準備)を参照してください。",
            format="markdown",
            files={"setup.md": "# 準備\n\nブイを係留します。\n"},
        ),
    ),
)

from collections.abc import Iterator

from deskcheck.model import (
    CODE,
    URL,
    Block,
    Context,
    Example,
    Finding,
    Inline,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    say,
)
from deskcheck_rules.sources import CHAFF

_HOST = r"(?P<host>(?:[a-z0-9-]+\.)+[a-z]{2,})"
_TARGET = LazyPattern(rf"(?i)(?:https?:)?//(?:[^/@]*@)?{_HOST}(?![\w.-])")
# Without a scheme or www, it may name a file, a product or a module: setup.py, draw.io, k8s.io/api.
_SHOWN = LazyPattern(rf"(?i:https?://|(?=www\.)){_HOST}(?::\d+)?(?:[/?#]\S*)?")
_SECOND_LEVELS = frozenset({"co", "com", "ac", "edu", "gov", "go", "or", "org", "ne", "net"})
# These exist to lead somewhere else.
_FORWARDERS = frozenset(
    {
        "doi.org",
        "handle.net",
        "perma.cc",
        "archive.org",
        "youtu.be",
        "aka.ms",
        "purl.org",
        "bit.ly",
        "goo.gl",
        "t.co",
        "tinyurl.com",
        "flic.kr",
        "amzn.to",
        "git.io",
    }
)
_REDIRECTS = LazyPattern(r"/(?:redirect|redir|go|out|away|click|link|r)(?:\.\w+)?[/?]")


def check(block: Block, context: Context) -> Iterator[Finding]:
    for link in block.inlines:
        if link.kind != "link" or "." not in (text := _shown(block, link)):
            continue
        target, shown = _TARGET.match(link.value), _SHOWN.fullmatch(text)
        if not target or not shown:
            continue
        host, site = shown["host"], _site(target["host"].lower())
        path = link.value[target.end() :].lower()
        # A proxy or an archive carries the address in its own.
        carried = host.removeprefix("www.") in path or _REDIRECTS.match(path)
        if _site(host) != site and not carried and _FORWARDERS.isdisjoint({site, _site(host)}):
            yield Finding(
                link.start,
                link.end,
                say(
                    f"This link shows {host} but leads to {target['host']}.",
                    f"表示は {host} ですが、リンク先は {target['host']} です。",
                ),
            )


def _shown(block: Block, link: Inline) -> str:
    text = block.text[link.start : link.end].strip()
    if text in (URL, CODE):
        return next(
            each.value
            for each in block.inlines_at(link.start, link.end, "url", "code")
            if link.start <= each.start < link.end
        )
    return text


def _site(host: str) -> str:
    """The registered domain: example.org for docs.example.org, example.ac.jp for www.example.ac.jp."""
    labels = host.replace("githubusercontent.", "github.").split(".")
    return ".".join(labels[-3:] if labels[-2] in _SECOND_LEVELS and len(labels[-1]) == 2 else labels[-2:])


RULE = Rule(
    id="link-text-url-mismatch",
    summary=say(
        "A link shows one site's address and leads to another site.",
        "表示しているアドレスとリンク先のサイトが違います。",
    ),
    why=say(
        "Usually one of the two was updated and the other forgotten. To a wary reader it looks like phishing.",
        "多くは片方だけを更新した跡ですが、読み手にはフィッシングのように見えます。",
    ),
    how_to_fix=say(
        "Make the two agree, or describe the page in words.",
        "両者をそろえるか、リンク先を言葉で説明してください。",
    ),
    leaves_alone=(
        "Other pages and subdomains of the same site, text with neither a scheme nor *www.* (*draw.io*), and "
        "links through an archive, a proxy, a redirect or a DOI."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja", "other"),
    checks=(OnBlock(check),),
    trigger=Trigger(kinds=("link",)),
    examples=(
        Example("See [⟦https://example.org/pump⟧](https://example.com/pump).", format="markdown"),
        Example("See \\href{https://example.com}{⟦www.example.org⟧}.", format="latex"),
        Example(
            "See [example.org](https://docs.example.org/pump) and [setup.py](https://example.com/setup.py).",
            format="markdown",
        ),
        Example("詳しくは[⟦www.example.org⟧](https://example.com/)をご覧ください。", format="markdown"),
        Example("See [www.example.org](https://example.com/redirect?id=7).", format="markdown"),
        Example("Draw it in [sketch.io](https://example.com/).", format="markdown"),
    ),
)

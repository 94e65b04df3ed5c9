"""Builds small sites with the real generators. The links that are dead in the HTML must be those that are reported."""

import re
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from support import lint, write
from tools import needs, needs_extra

HEADINGS = ("First steps", "Wind & tide", "First steps", "2. The `run_all` step", "Café au lait", "使い方")
TARGET = "".join(f"## {each}\n\nText.\n\n" for each in HEADINGS)
ANCHORS = (
    *(
        "first-steps",
        "First-Steps",
        "first-steps-1",
        "first-steps_1",
        "first-steps-2",
        "wind-tide",
        "wind--tide",
    ),
    *(
        "2-the-run_all-step",
        "the-run_all-step",
        "2-the-runall-step",
        "café-au-lait",
        "cafe-au-lait",
        "使い方",
    ),
)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self._href = set(), {}, None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.ids.add(dict(attributes).get("id"))
        self._href = dict(attributes).get("href") if tag == "a" else None

    def handle_data(self, data):
        if self._href is not None and (number := re.fullmatch(r"link(\d+)", data)):
            self.links[int(number[1])] = self._href


def is_dead(built, address, href):
    target = urlsplit(urljoin(address, href))
    path = built / unquote(target.path).lstrip("/")
    places = (path, path / "index.html", path.parent / f"{path.name}.html")
    file = next((each for each in places if each.is_file()), None)
    return not file or bool(target.fragment and unquote(target.fragment) not in Page(file).ids)


def compare(folder, files, source, address, links, command, top=""):
    text = top + "".join(f"[link{number}]({link})\n\n" for number, link in enumerate(links))
    write(folder / "site", {source: text, **files})
    subprocess.run([*command, str(folder / "out")], cwd=folder / "site", check=True, capture_output=True)
    built = Page(
        folder / "out" / (address.lstrip("/") + ("index.html" if address.endswith("/") else ""))
    ).links
    assert len(built) == len(links)
    dead = {links[number] for number, href in built.items() if is_dead(folder / "out", address, href)}
    found = lint(folder / "site", {source: text}, select="cross-doc-broken-link")
    lines = {each.line for each in found}
    reported = {link for number, link in enumerate(links) if top.count("\n") + 2 * number + 1 in lines}
    assert reported == dead
    assert 0 < len(dead) < len(links)


def matter(*lines):
    return "---\n" + "".join(f"{line}\n" for line in lines) + "---\n"


@needs("hugo", "install Hugo")
def test_hugo(tmp_path):
    files = {
        "hugo.toml": 'baseURL = "/"\n[permalinks]\nnews = "/:year/:month/:slug/"\n',
        **{f"layouts/_default/{name}.html": "<main>{{ .Content }}</main>" for name in ("single", "list")},
        "content/docs/usage.md": matter("aliases: [/old/, former]", "tags: [Tide Tables]") + TARGET,
        "content/docs/My Notes.md": matter("title: Notes"),
        "content/docs/named.md": matter("slug: other"),
        "content/docs/placed.md": matter("url: /far/away.html"),
        "content/docs/deep/leaf.md": matter("title: Leaf"),
        "content/docs/bundle/index.md": matter("slug: parcel"),
        "content/docs/bundle/inner.md": matter("title: Inner"),
        "content/docs/bundle/map.png": "",
        "content/news/first.md": matter("title: High water, again!", "date: 2021-03-04"),
        "static/img/plan.png": "",
    }
    links = [f"/docs/usage/#{anchor}" for anchor in ANCHORS]
    links += [
        "../usage/",
        "usage/",
        "usage.md",
        "/old/",
        "/docs/former/",
        "/tags/tide-tables/",
        "/tags/wind/",
    ]
    links += ["/docs/my-notes/", "/docs/named/", "/docs/other/", "/far/away.html", "/docs/placed/", "/docs/"]
    links += [
        "/docs/deep/",
        "/docs/deep/leaf/",
        "/docs/parcel/map.png",
        "/docs/bundle/inner/",
        "/img/plan.png",
    ]
    links += ["/img/map.png", "/2021/03/high-water-again/", "/news/first/", "/docs/usage.html"]
    links += ['{{< relref "leaf" >}}', '{{< relref "usage.md#first-steps" >}}', '{{< relref "usage#last" >}}']
    compare(
        tmp_path, files, "content/docs/here.md", "/docs/here/", links, ["hugo", "-d"], matter("title: Here")
    )


@needs_extra("dev", "mkdocs")
def test_mkdocs(tmp_path):
    files = {"mkdocs.yml": "site_name: Notes\n", "docs/usage.md": TARGET, "docs/guide/README.md": "# Guide\n"}
    links = [f"../usage.md#{anchor}" for anchor in ANCHORS]
    links += [
        "README.md",
        "../../usage/",
        "../usage/",
        "/usage/",
        "/guide/",
        "usage.md",
        "../setup.md",
        "../",
    ]
    command = [sys.executable, "-m", "mkdocs", "build", "-d"]
    compare(tmp_path, files, "docs/guide/here.md", "/guide/here/", links, command)


@needs("mdbook", "install mdBook")
def test_mdbook(tmp_path):
    files = {
        "book.toml": '[output.html.redirect]\n"/old.html" = "usage.html"\n',
        "src/SUMMARY.md": "- [Here](here.md)\n- [Usage](./usage.md)\n- [Guide](guide/README.md)\n",
        "src/usage.md": TARGET + "{{#include knots.md}}\n",
        "src/knots.md": "## Knots\n",
        "src/guide/README.md": "# Guide\n",
    }
    links = [f"usage.md#{anchor}" for anchor in (*ANCHORS, "knots")]
    links += ["usage.html", "guide/", "guide/index.md", "knots.md", "old.html", "setup.html", "print.html"]
    compare(tmp_path, files, "src/here.md", "/here.html", links, ["mdbook", "build", "-d"])


@needs("jekyll", "install Jekyll")
@pytest.mark.parametrize("style", ["date", "pretty"])
def test_jekyll(tmp_path, style):
    files = {
        "_config.yml": f"permalink: {style}\ncollections:\n  guides:\n    output: true\n",
        "usage.md": matter("permalink: /use/") + TARGET,
        "about.md": matter("title: About"),
        "_guides/deep/mooring.md": matter("title: Mooring"),
        "_posts/2021-03-04-High-Water.md": matter("categories: [News, sea]"),
    }
    # Kramdown's own dialect drops a heading's number and accents, and the settings of the build decide.
    links = [f"/use/#{anchor}" for anchor in ANCHORS if anchor != "the-run_all-step"]
    links += ["/usage.html", "/about.html", "/guides/deep/mooring.html", "/guides/mooring/", "/harbour/"]
    links += ["/news/sea/2021/03/04/High-Water.html", "/2021/03/04/High-Water/", "{% link usage.md %}#last"]
    links += [
        "{% post_url 2021-03-04-High-Water %}",
        "{{ '/use/' | relative_url }}",
        "{{ site.baseurl }}/uses/",
    ]
    compare(
        tmp_path, files, "here.md", "/here/", links, ["jekyll", "build", "-d"], matter("permalink: /here/")
    )

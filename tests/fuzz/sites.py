"""Fuzzes the settings of site generators and the pages' front matter: `python tests/fuzz/sites.py -max_total_time=45`.

It needs atheris. Keep what it finds as a test in tests/rules/test_site_links.py.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["deskcheck_rules.common.routes", "deskcheck_rules.common.sites"]):
    from deskcheck_rules.common.routes import docusaurus, hugo, jekyll, mdbook, mkdocs, quarto  # noqa: F401

sys.path.insert(0, str(Path(__file__).parent.parent))
from deskcheck.engine import Engine
from fuzz.soundness import check_files_soundly
from support import write

HUGO = """baseURL contentDir permalinks.posts permalinks.page.posts languages.en.contentDir languages.ja
    defaultContentLanguage defaultContentLanguageInSubdir uglyURLs taxonomies.tag theme themesDir staticDir
    module.mounts module.imports markup.goldmark.parser.autoHeadingIDType outputFormats.a cascade frontmatter.date"""
# By config file: the folder of the pages, and the settings that are read.
GENERATORS = {
    "hugo.toml": ("content", HUGO),
    "hugo.yaml": ("content", HUGO),
    "mkdocs.yml": (
        "docs",
        """docs_dir site_url INHERIT use_directory_urls nav hooks theme.custom_dir markdown_extensions.toc
        plugins.i18n.languages plugins.redirects.redirect_maps plugins.blog.blog_dir""",
    ),
    "_config.yml": (
        ".",
        """source url baseurl permalink collections.posts.permalink collections.a.output collections_dir defaults
        include exclude plugins plugins_dir paginate_path jekyll-archives.permalinks markdown""",
    ),
    "docusaurus.config.js": (
        "docs",
        """url baseUrl presets plugins docs.path docs.routeBasePath docs.lastVersion docs.versions.current.path
        docs.numberPrefixParser blog.routeBasePath i18n.locales redirects""",
    ),
    "book.toml": ("src", "book.src output.html.redirect output.html.site-url preprocessor.a"),
    "_quarto.yml": (
        ".",
        "project.type project.pre-render book.chapters book.appendices website.site-url bibliography format lang",
    ),
}
FRONT_MATTER = (
    "title slug url permalink aliases redirect_from date id categories tags cascade output-file type"
)
KEYS = "source target path scope values permalink locale from to part chapters redirects a.md"
SCALARS = [
    "", "a", "docs", "content", ".", "/a/", "a/../b", "a.md", "b.qmd", "https://example.org/a/", "http://[", "(",
    "*", "\\", "\0", "%", "潮", "e\u0301", ":", "/:year/:slug/", "/:sections[1:x]/", "/:sections[9]/:title",
    ":categories/:y_day:week", "page:num", "2020-13-45", "0000-00-00", "a" * 300, "pretty", True, False, 0, -1, 1.5,
]  # fmt: skip
PAGE = """# A {#sec-a}

[a](a.md#a) [b](/b/#c) [c](../posts/c.html) ![d](d.png) @sec-b [e]({{< ref "b" >}}) [f]({% link b.md %})
"""
ENGINE = Engine()


def pick(choices, among):
    return among[next(choices, 0) % len(among)]


def value(choices, depth=0):
    kind = next(choices, 0) % 8 if depth < 3 else 0
    if kind == 6:
        return [value(choices, depth + 1) for _ in range(next(choices, 0) % 3)]
    if kind == 7:
        return {pick(choices, KEYS.split()): value(choices, depth + 1) for _ in range(next(choices, 0) % 3)}
    return pick(choices, SCALARS)


def settings(choices, keys, most):
    """Any value may stand at any key, or at the table that should hold it."""
    whole = {}
    for _ in range(1 + next(choices, 0) % most):
        parts = pick(choices, keys.split()).split(".")
        first, *inner = parts[: len(parts) - (next(choices, 1) % 4 == 0) or 1]
        whole[first] = value(choices)
        for key in reversed(inner):
            whole[first] = {key: whole[first]}
    return whole


def spelt(found, suffix):
    if isinstance(found, dict):
        sign = "=" if suffix == ".toml" else ":"
        return "{" + ", ".join(f'"{key}"{sign} {spelt(each, suffix)}' for key, each in found.items()) + "}"
    if isinstance(found, list):
        return f"[{', '.join(spelt(each, suffix) for each in found)}]"
    return json.dumps(found, ensure_ascii=False)


def as_text(whole, suffix):
    sign, end = {".toml": (" =", ""), ".js": (":", ",")}.get(suffix, (":", ""))
    lines = "".join(f"{key}{sign} {spelt(each, suffix)}{end}\n" for key, each in whole.items())
    return f"export default {{\n{lines}}};\n" if suffix == ".js" else lines


def files_of(data):
    choices = iter(data)
    name = pick(choices, list(GENERATORS))
    content, keys = GENERATORS[name]
    config = as_text(settings(choices, keys, 4), Path(name).suffix)
    if next(choices, 1) % 8 == 0:
        config = config[: next(choices, 0)]
    suffix = ".qmd" if "quarto" in name else ".md"
    files = {name: config, ".git/HEAD": "", f"{content}/SUMMARY.md": "- [A](a.md)\n"}
    for page in ("a", pick(choices, ["b", "posts/_index", "posts/c", "_posts/2020-02-30-c"])):
        matter = as_text(settings(choices, FRONT_MATTER, 2), ".yml")
        files[f"{content}/{page}{suffix}"] = f"---\n{matter}---\n\n{PAGE}"
    return files


def one_input(data):
    files = files_of(data)
    with tempfile.TemporaryDirectory() as name:
        write(Path(name), files)
        ENGINE.keep_only(())
        try:
            check_files_soundly(ENGINE, [Path(name, page) for page in list(files)[-2:]])
        except AssertionError:
            print(files)
            raise


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        options = ["-max_len=60", "-len_control=0", f"-artifact_prefix={name}/", *sys.argv[1:]]
        atheris.Setup([sys.argv[0], *options], one_input)
        atheris.Fuzz()

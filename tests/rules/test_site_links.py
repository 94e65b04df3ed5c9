"""Links in the sites of known generators. ⟦…⟧ marks what is reported, and every other link must be left alone."""

import pytest

from deskcheck.engine import Engine
from support import lint, marks_in, unmarked, write

RULES = ("broken-link", "cross-doc-broken-link")
STEPS = "## First steps\n\nStart here.\n"


def page(body=STEPS, **matter):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in matter.items()) + f"---\n\n{body}"


def findings(folder, name, text, files):
    found = lint(folder, {name: unmarked(text), ".git/HEAD": "", **files})
    return [each for each in found if each.rule in RULES]


def assert_marks(folder, name, link, files):
    text = page(f"## Own heading\n\nSee [it]({link}) now.\n", title="Here")
    assert [each.text for each in findings(folder, name, text, files)] == marks_in(link)


HUGO = {
    "config.toml": 'baseURL = "https://example.org/"\n[permalinks]\nnews = "/:year/:title/"\n'
    '[languages.en]\n[languages.ja]\n[[module.mounts]]\nsource = "content"\ntarget = "content"\n'
    '[[module.mounts]]\nsource = "extra"\ntarget = "content/more"\n'
    '[[module.mounts]]\nsource = "absent"\ntarget = "content/vendor"\n',
    "content/docs/usage.md": page(aliases="[/old/use/]", tags="[Tide Tables]"),
    "content/docs/usage.ja.md": page("## 手順\n"),
    "content/docs/named.md": page(slug="other"),
    "content/docs/filled.md": page(STEPS + '\n{{< term "buoy" >}}\n'),
    "content/news/first.md": page(title="High Water", date="2021-03-04"),
    "extra/maps.md": page(),
    "layouts/shortcodes/term.html": '<dt id="def-{{ .Get 0 }}">',
    "static/img/map.png": "",
    "static/_redirects": "/manual/* /docs/:splat\n",
}


@pytest.mark.parametrize(
    "link",
    [
        *(
            "/docs/usage/#first-steps",
            "../usage/",
            "/docs/other/",
            "/old/use/",
            "/tags/tide-tables/",
            "/docs/",
        ),
        *(
            "/ja/docs/usage/#手順",
            "/2021/high-water/",
            "/more/maps/",
            "/vendor/any/",
            "/img/map.png",
            "/api/v1/x",
        ),
        *("/manual/usage/", "/docs/filled/#def-buoy", "/docs/index.xml", "https://example.org/shop/"),
        *(
            "⟦/docs/harbour/⟧",
            "⟦/guide/usage/⟧",
            "⟦/tags/wind/⟧",
            "⟦#Own-Heading⟧",
        ),
        *(
            "⟦/ja/docs/usage/#first-steps⟧",
            "⟦/manual/harbour/⟧",
            "⟦/img/plan.png⟧",
            "⟦/docs/filled/#def-reef⟧",
        ),
        *('{{< ref "usage" >}}', '{{< relref "/docs/usage.md#first-steps" >}}', '{{% ref "maps.md" %}}'),
        *('{{< ref "⟦usage#last⟧" >}}', '{{< ref "usage" >}}⟦#last⟧', '{{< ref "⟦/docs/other⟧" >}}'),
        *(
            '{{</* ref "shown" */>}}',
            '{{< ref path="harbour" lang="fr" >}}',
            "⟦https://example.org/docs/usge/⟧",
        ),
    ],
)
def test_hugo(tmp_path, link):
    assert_marks(tmp_path, "content/docs/here.md", link, HUGO)


JEKYLL = {
    "_config.yml": "baseurl: /notes\npermalink: pretty\ncollections:\n  guides:\n    output: true\n"
    "defaults:\n- scope: {type: guides}\n  values: {permalink: '/how/:name/'}\n",
    "usage.md": page(redirect_from="/use/"),
    "_guides/mooring.md": page(STEPS + "\n{% include more.md %}\n"),
    "_includes/more.md": "## Knots\n",
    "_posts/2021-03-04-tides.md": page(categories="news"),
}


@pytest.mark.parametrize(
    "link",
    [
        *("{% link usage.md %}#first-steps", "{% post_url 2021-03-04-tides %}", "/notes/use/", "/elsewhere/"),
        *(
            "{{ site.baseurl }}/how/mooring/#knots",
            "{{ '/news/2021/03/04/tides/' | relative_url }}",
            "usage.md",
        ),
        *("{{ site.baseurl }}{% link _guides/mooring.md %}", "{{ site.baseurl }}/how/{{ page.next }}/"),
        *("{% link ⟦setup.md⟧ %}", "{% link usage.md %}⟦#last⟧", "{% post_url ⟦2021-03-05-tides⟧ %}"),
        *(
            "{{ site.baseurl }}⟦/guides/mooring/⟧",
            "{{ '⟦/how/mooring/#reefs⟧' | relative_url }}",
            "⟦/notes/harbour/⟧",
        ),
    ],
)
def test_jekyll(tmp_path, link):
    assert_marks(tmp_path, "here.md", link, JEKYLL)


DOCUSAURUS = {
    "docusaurus.config.js": "export default {url: 'https://example.org', baseUrl: '/', // it's here\n"
    "presets: [['classic', {docs: {routeBasePath: 'manual', sidebarPath: f('x')}}]]};",
    "versions.json": '["1.0"]',
    "docs/01-start/02-usage.md": page(),
    "docs/named.md": page(id="other"),
    "docs/whole.mdx": f"import Part from './_part.mdx';\n\n{STEPS}\n<Part />\n",
    "docs/_part.mdx": "## Knots\n",
    "versioned_docs/version-1.0/old.md": page(slug="/older"),
    "blog/2021-03-04-tides.md": page(),
    "src/pages/team.tsx": "",
}


@pytest.mark.parametrize(
    "link",
    [
        *("01-start/02-usage.md#first-steps", "/manual/next/start/usage", "other", "/manual/older", "/team"),
        *("/blog/2021/03/04/tides", "whole.mdx#knots", "/manual/category/any", "⟦/manual/old⟧", "⟦named⟧"),
        *("⟦/manual/start/usage⟧", "⟦whole.mdx#reefs⟧", "⟦./harbour.md⟧"),
    ],
)
def test_docusaurus(tmp_path, link):
    assert_marks(tmp_path, "docs/here.md", link, DOCUSAURUS)


MKDOCS = {
    "mkdocs.yml": "site_name: !ENV NAME\nplugins:\n- redirects:\n    redirect_maps:\n      old.md: usage.md\n",
    "docs/usage.md": '## Wind & tide\n\n--8<-- "parts/knots.md"\n',
    "parts/knots.md": "## Knots\n",
}
QUARTO = {
    "_quarto.yml": "project:\n  type: book\nbook:\n  title: Tides\n",
    "usage.qmd": page("## 1. First steps\n\n{{< include _knots.qmd >}}\n", aliases="[old.html]"),
    "_knots.qmd": "## Knots {#sec-knots}\n",
}


@pytest.mark.parametrize(
    "link", ["usage.md#wind-tide", "../usage/#knots", "../old/", "⟦usage.md#wind--tide⟧", "⟦usage.md#reefs⟧"]
)
def test_mkdocs(tmp_path, link):
    assert_marks(tmp_path, "docs/here.md", link, MKDOCS)


@pytest.mark.parametrize(
    "link",
    ["usage.qmd#first-steps", "/usage.html#sec-knots", "old.html", "#sec-knots", "⟦#reefs⟧", "⟦setup.html⟧"],
)
def test_quarto(tmp_path, link):
    assert_marks(tmp_path, "here.qmd", link, QUARTO)


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("/docs/usge/#first-steps", "/docs/usage/#first-steps"),
        ("/guide/usage/", "/docs/usage/"),
        ("/docs/maps/", "/more/maps/"),
        ('{{< ref "usge.md" >}}', "usage.md"),
        ("../usage/#first-step", "../usage/#first-steps"),
    ],
)
def test_the_nearest_target_is_suggested(tmp_path, link, meant):
    [found] = findings(tmp_path, "content/docs/here.md", f"See [it]({link}).", HUGO)
    assert f"“{meant}”?" in found.message


@pytest.mark.parametrize(
    "others",
    [
        {"_config.yml": "source_dir: source\n"},
        {"_config.yml": "title: Book\n", "_toc.yml": ""},
        {"_config.yml": "title: [half typed\n"},
        {"_config.yml": "title: Notes\n", "_plugins/pages.rb": "class Pages < Jekyll::Generator\nend\n"},
        {"_config.yml": "title: Notes\n", ".gitignore": "harbour.md\n"},
    ],
)
def test_what_another_program_may_supply_is_left_alone(tmp_path, others):
    assert_marks(tmp_path, "here.md", "/harbour/", others)


@pytest.mark.parametrize("config", ["hugo.yaml", "_config.yml", "mkdocs.yml", "_quarto.yml"])
@pytest.mark.parametrize("value", ["7", "[[a], {b: c}]", "{a: [b], c: {d: e}}", "'('"])
def test_settings_and_front_matter_of_any_shape(tmp_path, config, value):
    keys = (
        "languages permalinks module taxonomies collections defaults permalink plugins theme aliases url slug"
    )
    odd = dict.fromkeys(keys.split(), value)
    files = {
        config: page("", **odd).replace("---", ""),
        "content/a.md": page(**odd),
        "docs/a.md": page(**odd),
    }
    name = "content/here.md" if config == "hugo.yaml" else "docs/here.md"
    assert [each.text for each in findings(tmp_path, name, "# A\n\nSee [it](a.md) and [b](#b).", files)][
        -1
    ] == "#b"


def test_typing_reads_one_page_again_and_a_new_slug_reaches_the_others(tmp_path, monkeypatch):
    from deskcheck_rules.common.routes import hugo

    pages = {f"content/p{number}.md": page("See [it](/p0/).\n") for number in range(30)}
    write(tmp_path, {"hugo.toml": "", ".git/HEAD": "", **pages})
    engine, first, other = Engine(), tmp_path / "content/p0.md", tmp_path / "content/p1.md"
    engine.files.set_buffer(first, pages["content/p0.md"])
    assert not [each for each in engine.check(other).diagnostics if each.rule in RULES]
    builds, read = [], hugo.Hugo.read
    monkeypatch.setattr(hugo.Hugo, "read", lambda *given: builds.append(read(*given)))
    engine.files.set_buffer(first, page("See [it](/p0/) again.\n", title="New"))
    engine.check(first)
    assert not builds
    engine.files.set_buffer(first, page(slug="moved"))
    assert [each.rule for each in engine.check(other).diagnostics if each.rule in RULES] == [RULES[1]]


@pytest.mark.parametrize(
    "block",
    [
        '{{< highlight go "linenos=table" >}}\nthe the\n\nthe the\n{{< / highlight >}}',
        '{{% code file="a.sh" %}}\nthe the\n{{% /code %}}',
        "{% highlight ruby linenos %}\nthe the\n\nthe the\n{% endhighlight %}",
        "{%- highlight ruby -%}\nthe the\n{%- endhighlight -%}",
    ],
)
def test_code_between_tags_is_code(tmp_path, block):
    found = lint(tmp_path, {"a.md": f"Read the the notes.\n\n{block}\n"}, select="doubled-word")
    assert [each.line for each in found] == [1]

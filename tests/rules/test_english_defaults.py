"""The rules on English words keep their doubtful findings for those who ask."""

import pytest

from support import lint


def count(folder, text, rule, **options):
    return sum(each.rule == rule for each in lint(folder, {"page.md": text + "\n"}, **options))


@pytest.mark.parametrize(
    ("rule", "doubtful", "plain"),
    [
        ("article-sound", "We ran a MC test of the pump.", "We ran a HTTP test of the pump."),
        ("article-sound", "It holds a N-Ar mixture.", "It holds a X-ray tube."),
        ("doubled-word", "- Server: mend route route handling", "- We mend the route route today."),
        ("doubled-word", "We call it the “mean mean sea level” here.", "We chart the sea sea level here."),
        (
            "name-casing",
            "Use TideLog, TideLog or TideLog as the tideLog.",
            "Use TideLog, not TIdeLog or TideLog.",
        ),
        (
            "name-casing",
            "Use TideLog or TideLog, not Tidelog.",
            "Use TideLog, TideLog or TideLog, not Tidelog.",
        ),
        ("known-name", "この道具はlinuxで動きます。", "この道具はGithubにあります。"),
        (
            "name-casing",
            "Use TideLog, TideLog or TideLog.\n\n- speed up tidelog",
            "TideLog, TideLog, TideLog.\n\n- We like tidelog.",
        ),
        ("known-name", "- allow github addresses", "- We keep it on github now."),
        ("nonstandard-word", "They administrate the port.", "They conversate at the port."),
    ],
)
def test_a_doubtful_finding_is_reported_only_in_full(tmp_path, rule, doubtful, plain):
    assert count(tmp_path, doubtful, rule) == 0
    assert count(tmp_path, doubtful, rule, select=rule) == 1
    assert count(tmp_path, plain, rule) == 1


def test_the_plural_of_a_name_in_code_is_no_typo(tmp_path):
    text = "We derive two computeds from the props."
    assert count(tmp_path, text, "unknown-word") == 1
    assert count(tmp_path, f"{text} Call `computed` first.", "unknown-word") == 0

"""The rules on stock, vague and padded wording, beyond the examples on their pages."""

import pytest

from support import document, lint

FIRING = {
    "cliche": ["We need to think outside the box.", "Caching is no silver bullet.", "It moves the needle."],
    "weasel-word": [
        "Some say it is slow.",
        "Many experts believe it works.",
        "Research shows that it helps.",
    ],
    "uncomparable-graded": [
        "It is more unique than ours.",
        "That is somewhat impossible.",
        "A very perfect fit.",
    ],
    "redundant-expression": ["We merged together both.", "It is more faster.", "Enter your PIN number."],
    "empty-intensifier": ["Tests are absolutely essential.", "Its value cannot be overstated."],
    "excessive-hedging": [
        "Perhaps it might fail.",
        "It seems that it could perhaps fail.",
        "It could potentially fail.",
    ],
    "unqualified-superlative": ["This is the best tool available.", "We offer the most advanced engine."],
    "padded-intro": ["In today's digital age, data matters.", "Have you ever wondered why?"],
    "closing-cliche": ["I hope you found this post helpful.", "Happy coding!"],
    "agentless-passive": ["The logs have been deleted.", "It is being rebuilt."],
}
SILENT = {
    "cliche": ["It works out of the box.", "See [the holy grail layout](https://example.org)."],
    "weasel-word": [
        "Studies show a gain (Lee, 2020).",
        "These studies show a gain.",
        "Most claim forms are short.",
    ],
    "uncomparable-graded": ["They are more or less identical.", "It stores at most unique keys."],
    "redundant-expression": [
        "The end-to-end result is good.",
        "Set the pin number to 4.",
        "We revert back and forth.",
    ],
    "empty-intensifier": ["Do it when it is absolutely necessary."],
    "excessive-hedging": [
        "Maybe today, maybe never.",
        "It will probably ship in May.",
        "It could not possibly fail.",
    ],
    "unqualified-superlative": [
        "Which is the best?",
        "It is the best way to learn.",
        "It is the fastest, at 3 ms.",
    ],
    "agentless-passive": ["They are red and we painted them.", "The pump is running."],
}


def table(cases):
    return [(rule, text) for rule, texts in cases.items() for text in texts]


@pytest.mark.parametrize(("rule", "text"), table(FIRING))
def test_a_plain_case_gets_one_finding(tmp_path, rule, text):
    assert len(lint(tmp_path, {"a.md": text}, select=rule)) == 1


@pytest.mark.parametrize(("rule", "text"), table(SILENT))
def test_a_near_miss_gets_none(tmp_path, rule, text):
    assert lint(tmp_path, {"a.md": text}, select=rule) == []


def test_a_high_rate_of_hedges_is_one_finding(tmp_path):
    text = "The seal on the left pump is probably worn after a long winter.\n\n" * 20
    [found] = lint(tmp_path, {"a.md": text}, select="excessive-hedging")
    assert "20 hedges" in found.message


def test_a_sign_off_is_found_before_the_references(tmp_path):
    text = "# Pumps\n\nThey leak. Stay tuned!\n\n## References\n\nThe maker's manual.\n"
    assert [each.text for each in lint(tmp_path, {"a.md": text}, select="closing-cliche")] == ["Stay tuned"]


def test_expletives_are_counted_across_files(tmp_path):
    files = {
        "main.tex": document("There is a pump. There is a tank.\n\n\\input{b}"),
        "b.tex": "There are two. " * 2,
    }
    [found] = lint(tmp_path, files, select="expletive-construction")
    assert found.message.startswith("4 sentences")


def test_speakers_may_say_there_is(tmp_path):
    turns = "Chair: Yes. There is a leak.\n\nClerk: No. There is a form.\n\nGuest: Well. There is time.\n\n"
    assert lint(tmp_path, {"a.md": turns * 3}, select="expletive-construction") == []
    assert len(lint(tmp_path, {"a.md": turns * 2}, select="expletive-construction")) == 1


def test_requirements_are_checked_in_a_specification_only(tmp_path):
    text = "The client must retry as appropriate.\n"
    (tmp_path / "deskcheck.toml").write_text('level = "strict"\n')
    assert "requirement-smell" in {each.rule for each in lint(tmp_path, {"spec.md": text})}
    assert "requirement-smell" not in {each.rule for each in lint(tmp_path, {"post.md": text})}

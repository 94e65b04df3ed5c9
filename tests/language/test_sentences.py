import pytest

from deskcheck.language.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It takes 5 ms.", "Caching helps."],
        ["Ask Ms. Reed.", "She knows."],
        ["See Suppl. Fig. S1 and Conj. 4.", "Both hold."],
    ],
)
def test_abbreviations(sentences):
    assert [each.text for each in split_sentences(" ".join(sentences))] == sentences

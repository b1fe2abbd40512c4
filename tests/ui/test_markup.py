import pytest

from monopoly_panel.ui.markup import sentence


@pytest.mark.parametrize(
    ("words", "ended"),
    [
        ("Never", "Never."),
        ("Why?", "Why?"),
        ("কখনো না", "কখনো না।"),
        ("৳৫০", "৳৫০।"),
        ("৳50", "৳50."),
    ],
)
def test_an_answer_ends_with_the_full_stop_of_its_language(words, ended):
    assert sentence(words) == ended

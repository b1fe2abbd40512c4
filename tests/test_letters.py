import pytest

from monopoly_panel.letters import count_letters


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Asha", 4),
        ("মা", 1),
        ("লক্ষ্মী", 2),
        ("র\u200d্যাব", 2),
        ("e\u0301", 1),
        ("🇧🇩🇮🇳", 2),
        ("👨\u200d👩\u200d👧👍🏽", 2),
    ],
)
def test_letters_are_counted_as_a_reader_would(text, count):
    assert count_letters(text) == count

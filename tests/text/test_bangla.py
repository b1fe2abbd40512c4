import pytest

from monopoly_panel.text.bangla import with_ending
from monopoly_panel.text.language import language


@pytest.mark.parametrize(
    ("name", "whose", "to_whom"),
    [
        ("আম্মু", "আম্মুর", "আম্মুকে"),
        ("ময়না", "ময়নার", "ময়নাকে"),
        ("তানভীর", "তানভীরের", "তানভীরকে"),
        ("মা", "মায়ের", "মাকে"),
        ("বড় ভাই", "বড় ভাইয়ের", "বড় ভাইকে"),
        ("শরৎ", "শরতের", "শরৎকে"),
        ("Asha", "Asha-র", "Asha-কে"),
        ("Tanvir", "Tanvir-এর", "Tanvir-কে"),
        ("মতিঝিল বা/এ", "মতিঝিল বা/এ-এর", "মতিঝিল বা/এ-কে"),
        ("গুলশান-১", "গুলশান-১-এর", "গুলশান-১-কে"),
    ],
)
def test_an_ending_joins_a_name_by_its_last_sound(name, whose, to_whom):
    assert (with_ending(name, "-এর"), with_ending(name, "-কে")) == (whose, to_whom)


@pytest.mark.parametrize(
    ("place", "there"), [("জেলখানা", "জেলখানায়"), ("বনানী", "বনানীতে"), ("মিরপুর", "মিরপুরে")]
)
def test_a_place_takes_its_ending_in_place_of_the_word_for_space(place, there):
    assert with_ending(place, " ঘরে") == there


def test_a_sentence_has_its_names_joined():
    assert language("bn")("Make {player} the host", player="আম্মু") == "আম্মুকে হোস্ট করুন"

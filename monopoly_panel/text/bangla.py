"""Bangla's case endings, which join a name in a way that depends on its last sound."""

import re
import unicodedata

from monopoly_panel.letters import count_letters

# As a translator writes them after a placeholder. " ঘরে" is "on the space called".
ENDING = r"(?:-এর|-কে|-এ| ঘরে)(?=[ইও]?(?![\u0980-\u09ff]))"
ON_SPACE = " ঘরে"
_VOWEL_SIGNS, _VOWELS = "ািীুূৃেৈোৌ", "অআইঈউঊঋএঐওঔ"
_LAST_SOUND = re.compile(r"([\u0982\u0985-\u09e3])[\u0981\u200c\u200d]*$")


def with_ending(name: str, ending: str) -> str:
    """Join it. After another script, a digit or a name such as বা/এ, the hyphen stays."""
    found = _LAST_SOUND.search(name := unicodedata.normalize("NFC", name))
    if not found or "/" in name:
        return name + ("-র" if ending == "-এর" and name.endswith(tuple("aiou")) else ending)
    if ending == "-কে":
        return name + "কে"
    last, is_genitive = found[1], ending == "-এর"
    is_one_syllable = count_letters(name.split()[-1]) == 1
    if last in _VOWELS or last == "ং" or (last in _VOWEL_SIGNS and is_one_syllable):
        return name + "য়ে" + "র" * is_genitive
    if last in _VOWEL_SIGNS:
        return name + ("র" if is_genitive else "য়" if last == "া" else "তে")
    stem = name[:-1] + "ত" if last == "ৎ" else name.rstrip("\u200c\u200d").removesuffix("্")
    return stem + "ে" + "র" * is_genitive

"""Finds the numbers in what a learner has typed, in English or Bangla."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from monopoly_panel.fields import parse_whole
from monopoly_panel.letters import LETTER, marks, with_dollars

TYPED_LENGTH = 60
_IN_LETTER, _IN_WORD = f"(?:{LETTER}|[{marks()}])", rf"[\w{marks()}\u200c\u200d]"


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).split()


_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_BANGLA = """শূন্য এক দুই তিন চার পাঁচ ছয় সাত আট নয় দশ এগারো বারো তেরো চৌদ্দ পনেরো ষোলো সতেরো আঠারো
    উনিশ বিশ"""
_TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
_NUMBERS = (
    {word: number for names in (_ENGLISH, _BANGLA) for number, word in enumerate(_words(names))}
    | dict(zip(_TENS, range(20, 100, 10), strict=True))
    | dict(zip(_words("পঁচিশ ত্রিশ ছত্রিশ চল্লিশ পঞ্চাশ"), (25, 30, 36, 40, 50), strict=True))
)
_SCALES = {
    word: scale
    for scale, names in {
        100: "hundred শ শো শত",
        1000: "thousand k হাজার",
        10**5: "lakh lac লাখ লক্ষ",
        10**6: "million",
        10**7: "crore কোটি",
    }.items()
    for word in _words(names)
}
_OVER, _UNDER = _words("/ ÷ of in per by বাই"), _words("মধ্যে ভাগের")  # Bangla has the total first
_MONEY = _words("$ tk taka bdt dollar dollars টাকা ডলার")
# Any other word is taken for a unit, or for politeness. These would change the number.
_CHANGES_IT = re.compile(
    "|".join(
        _words(
            rf"""[-+*×^<>:√] not no than over under above below least most minus plus point squared
            cubed half twice double triple dozen thirds? quarters? \w{{3,}}ths? {_IN_WORD}+াংশ না
            বেশি কম অর্ধেক দেড় আড়াই সাড়ে সোয়া পৌনে দ্বিগুণ দশমিক মাইনাস"""
        )
    )
)
_DIGITS = rf"\d{{1,3}}(?: \d{{3}})+(?!\d)|\d+(?:,\d+)*(?:\.\d+)?|(?<!{_IN_WORD}|\.)\.\d+"
_TOKEN = re.compile(rf"{_DIGITS}|{_IN_LETTER}+|[-+*×^<>√%/÷$]|(?:(?<=\d)|(?<=\d )):(?= ?\d)")
_LISTS = re.compile(rf"(?<!{_IN_WORD})(?:or|times|x|বা|অথবা|গুণ)(?!{_IN_WORD})")
_REWRITES = {
    rf"/-$|(?<={_IN_WORD})-(?={LETTER})": " ",
    rf"(?:per ?cent|শতাংশ){_IN_WORD}*": "%",
    r"শতকরা\s*([\d.,]+)": r"\1%",
    r"(\d) ?(taka|tk|টাকা|dollars?)(?: and|,)? (\d\d) ?(?:p[ao]i?y?sh?a|cents?|পয়সা)": r"\1.\3 \2",
    r"সাড়ে ([\d,]+)": r"\1.5",
    r"(?<=\d) over (?=\d)": "/",
    rf"(?<={_IN_LETTER})(?<!কো)(?:টির|টি|টা|টার)(?!{_IN_WORD})": "",
}


@dataclass(frozen=True)
class Typed:
    """A number as it was written, which tells how precise it is meant to be."""

    amount: Fraction
    step: Fraction = Fraction(1)  # the value of its last digit; 0 for a fraction
    total: Fraction | None = None  # a fraction's denominator
    other: Fraction | None = None  # 1.200 may be 1,200, and the other way round
    is_percent: bool = False
    is_money: bool = False

    def times(self, by: Fraction | int) -> "Typed":
        factor = Fraction(by)
        other = self.other and self.other * factor
        return replace(self, amount=self.amount * factor, step=self.step * abs(factor), other=other)

    @property
    def value(self) -> "Typed":
        """The same, with any percent sign worked into it."""
        return replace(self.times(Fraction(1, 100)), is_percent=False) if self.is_percent else self

    def agrees_with(self, second: "Typed") -> bool:
        """Whether the two may be one number, written in two ways."""
        one, other = self.value, second.value
        pairs = [(one, other)]
        # The percent sign may be left out, as in "1/6 = 16.7".
        pairs += [(a.times(100), b) for a, b in ((one, second), (other, self)) if a.step < 1]
        return any(
            a.amount == b.amount or abs(a.amount - b.amount) < max(a.step, b.step) for a, b in pairs
        )


@lru_cache(4096)
def read_answer(
    text: str, currency: str = "", mentioned: tuple[frozenset[Fraction], ...] = ()
) -> list[Typed]:
    """The one number in an answer, in each form that it was given in. Empty if there is none.

    A sentence may repeat some of the question's numbers, as in "6 ways to get 7". Each set in
    `mentioned` is tried as those.
    """
    if len(text.strip()) > TYPED_LENGTH:
        return []
    *working, result = re.split("[=≈]", _plain(text, currency).strip("=≈ "))
    found = _figures(result)
    if any(one == other or not one.agrees_with(other) for one, other in pairwise(found)):
        is_sentence = len(re.findall(f"{_IN_LETTER}+", result)) > 1 and not _LISTS.search(result)
        rests = ([one for one in found if one.amount not in known] for known in mentioned)
        found = next((rest for rest in rests if is_sentence and len(rest) == 1), [])
    steps = [figures[0] for figures in map(_figures, working) if len(figures) == 1]
    return found and found + [step for step in steps if step.agrees_with(found[0])]


def numbers_in(text: str) -> list[Typed]:
    """Every number that stands in a sentence."""
    pieces = re.findall(rf"(?:{_DIGITS})(?:%|/\d+| in \d+)?", _plain(text, ""))
    return [figure for piece in pieces for figure in _figures(piece)]


def _plain(text: str, currency: str) -> str:
    if currency:
        text = re.sub(rf"(?i)(?<!{LETTER}){re.escape(currency)}(?!{LETTER})", "$", text)
    # Otherwise 2½ would become 21/2, and 6² would become 62.
    text = re.sub("(?=[²³⁴])", "^", re.sub("(?=[¼-¾⅐-⅞])", " ", text))
    text = with_dollars(unicodedata.normalize("NFKC", text).casefold())
    text = text.replace("\N{MINUS SIGN}", "-").replace("\N{FRACTION SLASH}", "/")
    for pattern, replacement in _REWRITES.items():
        text = re.sub(unicodedata.normalize("NFKC", pattern), replacement, text.strip())
    return re.sub(r"^(\d{1,9}) +(\d)/(\d)$", _improper, text)


def _improper(mixed: re.Match[str]) -> str:
    whole, top, bottom = map(int, mixed.groups())
    return f"{whole * bottom + top}/{bottom}"


def _figures(text: str) -> list[Typed]:
    text, is_negative = re.subn(r"^([^\d-]*)-(?=\$?[\d.])", r"\1", text.strip().lstrip("+"))
    tokens = _TOKEN.findall(text)
    is_money = any(token in _MONEY for token in tokens)
    try:
        figures = _joined(_terms(tokens))
    except (ValueError, ZeroDivisionError):
        return []
    return [replace(one.times(-1 if is_negative else 1), is_money=is_money) for one in figures]


def _terms(tokens: list[str]) -> list[Typed | str]:
    """The numbers, with their scales and percent signs, and the words that make fractions."""
    terms: list[Typed | str] = []
    for token in tokens:
        if _CHANGES_IT.fullmatch(token):
            raise ValueError(token)
        if token in _SCALES or token == "%":
            if not (terms and isinstance(last := terms[-1], Typed)):
                raise ValueError(token)
            is_sign = token == "%"
            terms[-1] = replace(last, is_percent=True) if is_sign else last.times(_SCALES[token])
        elif token in _NUMBERS:
            terms.append(Typed(Fraction(_NUMBERS[token]), Fraction(10 if token in _TENS else 1)))
        elif token[-1].isdecimal():
            terms.append(_number(token))
        elif token in _OVER or token in _UNDER:
            terms.append(token)
    return terms


def _joined(terms: list[Typed | str]) -> list[Typed]:
    """Add up the parts of "1 thousand 200", and divide those of "6 out of 36"."""
    added: list[Typed | str] = []
    for term in terms:
        last = added[-1] if added else None
        if isinstance(last, Typed) and isinstance(term, Typed) and 1 <= term.amount < last.step:
            added[-1] = replace(term, amount=last.amount + term.amount)
        else:
            added.append(term)
    figures, word = list[Typed](), ""
    for term in added:
        if isinstance(term, str):
            word = term * bool(figures)
        elif word:
            top, bottom = (figures.pop(), term)[:: 1 if word in _OVER else -1]
            if top.is_percent or bottom.is_percent or top.total or bottom.total:
                raise ValueError(word)
            figures.append(Typed(top.amount / bottom.amount, Fraction(0), bottom.amount))
            word = ""
        else:
            figures.append(term)
    if word == "/":
        raise ValueError(word)
    return figures


def _number(digits: str) -> Typed:
    digits = "".join(str(unicodedata.decimal(sign, sign)) for sign in digits)
    # Such a comma groups nothing, so it is a decimal comma.
    if re.fullmatch(r"0,\d+|\d+,(\d{1,2}|\d{4,})", digits):
        digits = digits.replace(",", ".")
    units, _, places = digits.partition(".")
    if (whole := parse_whole(units or "0")) is None:
        raise ValueError(digits)
    step = Fraction(1, 10 ** len(places))
    amount = whole + step * int(places or 0)
    is_unclear = re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits)
    return Typed(
        amount, step, other=(amount * 1000 if places else amount / 1000) if is_unclear else None
    )

"""Ruby that is typed as text, in a file of any format. The base stays and the reading goes."""

import re

from .traced import Traced

_KANJI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆〇ヶ"
_READING = r"[ぁ-ヿ・･﹅ \u3000]{1,40}"
# Aozora takes a run of kanji or of Latin letters, or a character that it describes, for a base without a bar.
_UNMARKED_READING = (
    rf"(?<=[{_KANJI}A-Za-zＡ-Ｚａ-ｚ］])《{_READING}》|(?<=[{_KANJI}])[（(][ぁ-ゖ]{{1,10}}[）)]"
)
# The base needs a kanji, since {はい|いいえ} is a choice.
_BASE = rf"(?=[^{{}}\[\]|｜]{{0,20}}[{_KANJI}])([^{{}}\[\]|｜]{{1,40}})"
IN_BRACES = rf"\{{{_BASE}(?:[|｜](?:{_READING})?){{1,20}}(?<![|｜])\}}"
_RUBY = re.compile(
    "|".join(
        [
            r"(?<!※)［＃[^［］]{1,200}］",  # Aozora's notes on layout.
            r"《《([^《》]{1,100})》》",  # Emphasis dots.
            r"[|｜](?=《)",
            r"[|｜]([^|｜《》]{1,60})《[^《》]{1,60}》",
            rf"[|｜]([^|｜（(]{{1,20}})[（(]{_READING}[）)]",
            _UNMARKED_READING,
            IN_BRACES,
            rf"\[{_BASE}\]\{{{_READING}\}}",
            rf"[\[{{]{_BASE}[\]}}]\^\({_READING}\)",
            r"\[\[rb: ?([^>\[\]]{1,60}?) ?>[^\[\]]{1,60}\]\]",
            rf"#([^#_]{{1,40}})__{_READING}__#",
        ]
    )
)
_MAY_HOLD_RUBY = re.compile(r"[《|｜［\[{#]|[（(][ぁ-ゖ]")
_FOLLOWING_READING = re.compile(_UNMARKED_READING)
KANJI_RUN = re.compile(f"[{_KANJI}]+")


def without_ruby(text: Traced) -> Traced:
    return text.keep_groups(_RUBY) if _MAY_HOLD_RUBY.search(text.text) else text


def is_reading_at(saved: str, offset: int) -> bool:
    """Whether a reading begins here that is one only because a kanji precedes it."""
    return bool(_FOLLOWING_READING.match(saved, offset))

"""What `check` can report. The reports take their names and words from here."""

from typing import NamedTuple

from ..messages import N_
from ..typos.kinds import TypoKind


class Rule(NamedTuple):
    id: str  # The same in every language.
    title: str
    description: str


NEW_SENSE = Rule("new-sense", N_("unusual use"), N_("A use that is unlike the word's known uses."))
TYPO_RULES = {
    kind: Rule(f"typo/{kind}", title, description)
    for kind, title, description in [
        (TypoKind.CONVERSION, N_("conversion error"), N_("The right reading in the wrong kanji.")),
        (TypoKind.DROPPED, N_("dropped character"), N_("A character or a particle seems to be missing.")),
        (TypoKind.EXTRA, N_("extra character"), N_("A character seems to be doubled, or left over.")),
        (TypoKind.SUBSTITUTED, N_("substituted character"), N_("A character seems to stand for another.")),
        (TypoKind.SWAPPED, N_("swapped characters"), N_("Two characters seem to have changed places.")),
    ]
}

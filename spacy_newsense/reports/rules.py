"""What `check` can report. The reports take their names and words from here."""

from typing import NamedTuple

from ..messages import N_
from ..typos.kinds import TypoKind


class Rule(NamedTuple):
    id: str  # The same in every language.
    title: str
    description: str
    spans_files: bool = False  # Whether a flag depends on the other files of the run.


NEW_SENSE = Rule("new-sense", N_("unusual use"), N_("A use that is unlike the word's known uses."))
TYPO_RULES = {
    kind: Rule(f"typo/{kind}", title, description, kind is TypoKind.INCONSISTENT)
    for kind, title, description in [
        (TypoKind.CONVERSION, N_("conversion error"), N_("The right reading in the wrong kanji.")),
        (TypoKind.DROPPED, N_("dropped character"), N_("A character or a particle seems to be missing.")),
        (TypoKind.EXTRA, N_("extra character"), N_("A character seems to be doubled, or left over.")),
        (TypoKind.SUBSTITUTED, N_("substituted character"), N_("A character seems to stand for another.")),
        (TypoKind.SWAPPED, N_("swapped characters"), N_("Two characters seem to have changed places.")),
        (
            TypoKind.SPELLING,
            N_("spelling error"),
            N_("Wrong kana or okurigana, a misspelt loanword, or a garbled idiom."),
        ),
        (
            TypoKind.PUNCTUATION,
            N_("punctuation error"),
            N_("A doubled mark, or a bracket without its partner."),
        ),
        (
            TypoKind.USAGE,
            N_("usage problem"),
            N_("A nonstandard verb form, a misused honorific, or a tautology."),
        ),
        (TypoKind.INCONSISTENT, N_("inconsistent spelling"), N_("The rarer of two spellings of one word.")),
    ]
}

"""A model's facts as lines for the terminal."""

from typing import Any

from ..messages import _

Facts = dict[str, Any]


def model_lines(facts: Facts) -> list[str]:
    lines = [
        _("Format: {format}").format_map(facts),
        _("Senses: {senses:,} of {words_with_senses:,} words").format_map(facts),
        _("New-sense scores: {words_with_scores:,} words").format_map(facts),
        _("Thesaurus: {thesaurus_words:,} words, α = {alpha:.2f}").format_map(facts),
        _("Typo threshold: {typo_threshold}").format_map(facts),
        *addition_lines(facts),
        _("Sources:"),
        *(f"  {source}" for source in facts["sources"]),
        _("Made with: {versions}").format(versions=_listed(facts["versions"])),
    ]
    if facts["settings"]:
        lines.append(_("Trained with the settings: {settings}").format(settings=_listed(facts["settings"])))
    if facts["digests"]:
        lines.append(_("Digests of the steps that made it:"))
        for step, each in facts["digests"].items():
            lines.append("  " + _("{step}: recipe {recipe}, data {data}").format_map(each | {"step": step}))
    if facts["added_with"]:
        lines.append(_("Added to with: {versions}").format(versions=_listed(facts["added_with"])))
    return lines


def _listed(values: Facts) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())


def addition_lines(facts: Facts) -> list[str]:
    """What a user's training has added."""
    return [
        *map(_("Corpus: α = {alpha:.2f}, words with known uses: {words:,}").format_map, facts["corpora"]),
        *map(_("Taught: {word} → {sense} (examples: {examples})").format_map, facts["taught"]),
    ]


def word_lines(facts: Facts) -> list[str]:
    uses = _("Known uses: {uses:,}") if facts["uses"] else _("Known uses: none counted")
    return [
        facts["word"],
        *(f"  {each['sense']}  {each['gloss']}" for each in facts["senses"]),
        *("  " + _("{sense}  (taught; examples: {examples})").format_map(each) for each in facts["taught"]),
        uses.format_map(facts),
        _("Thesaurus neighbours: {words}").format(words="、".join(facts["neighbours"]) or "-"),
    ]

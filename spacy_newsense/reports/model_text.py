"""A model's facts as lines for the terminal."""

from typing import Any

Facts = dict[str, Any]


def model_lines(facts: Facts) -> list[str]:
    return [
        f"Format: {facts['format']}",
        f"Senses: {facts['senses']:,} of {facts['words_with_senses']:,} words",
        f"New-sense scores: {facts['words_with_scores']:,} words",
        f"Thesaurus: {facts['thesaurus_words']:,} words, α = {facts['alpha']:.2f}",
        f"Typo threshold: {facts['typo_threshold']}",
        *addition_lines(facts),
        "Sources:",
        *(f"  {source}" for source in facts["sources"]),
        "Made with: " + ", ".join(f"{name} {version}" for name, version in facts["versions"].items()),
    ]


def addition_lines(facts: Facts) -> list[str]:
    """What a user's training has added."""
    return [
        *(
            f"Corpus: α = {each['alpha']:.2f}, words with known uses: {each['words']:,}"
            for each in facts["corpora"]
        ),
        *(
            f"Taught: {each['word']} → {each['sense']} (examples: {each['examples']})"
            for each in facts["taught"]
        ),
    ]


def word_lines(facts: Facts) -> list[str]:
    return [
        facts["word"],
        *(f"  {each['sense']}  {each['gloss']}" for each in facts["senses"]),
        *(f"  {each['sense']}  (taught; examples: {each['examples']})" for each in facts["taught"]),
        f"Known uses: {facts['uses']:,}" if facts["uses"] else "Known uses: too few for a new-sense score",
        f"Thesaurus neighbours: {'、'.join(facts['neighbours']) or 'none'}",
    ]

"""Whether `discover --against` finds changes that were planted in real text."""

import random
from collections import Counter, defaultdict
from pathlib import Path

import typer

from spacy_newsense.arrays import key_of
from spacy_newsense.discovery.comparison import score_by_comparison
from spacy_newsense.discovery.search import MIN_USES
from spacy_newsense.discovery.word_scores import best_first
from spacy_newsense.text.tokenizer import tokenize

from ..data.sources import Role, documents
from .results import table, write_results
from .surveys import survey_of

CHANGES = 10
TOP = 30
SHARE = 0.2
LEAST_USES = 50
_NOUNS = ("名詞-普通名詞-一般", "名詞-普通名詞-サ変可能")


def main(data: Path, build: Path, rounds: int = 8, tuning: bool = False, seed: int = 0) -> None:
    later, earlier = two_corpora(data, "tuning" if tuning else "reported")
    ranks = _ranks(later, earlier, build / "model", rounds, random.Random(seed)) if earlier else []
    found = [sum(rank <= TOP for rank in each.values()) for each in ranks]
    rows = [
        [number, f"{count} of {len(each)}", " ".join(f"{word} {rank}" for word, rank in each.items())]
        for number, (count, each) in enumerate(zip(found, ranks, strict=True), 1)
    ]
    header = ["Round", f"In the top {TOP}", "Each changed word and its rank"]
    figures = {"found": sum(found), "planted": sum(map(len, ranks)), "ranks": ranks}
    write_results(build, "planted_changes", figures, [table("Planted changes", header, rows)])


def two_corpora(data: Path, role: Role) -> tuple[list[str], list[str]]:
    """The documents of the held-out sources, dealt at random."""
    corpora: tuple[list[str], list[str]] = ([], [])
    for document in documents(data, role):
        corpora[key_of(document.id) % 2].append(document.text)
    return corpora


def planted(texts: list[str], count: int, chance: random.Random) -> tuple[list[str], list[str]]:
    """Gives a fifth of each of some nouns' uses to another about as frequent. Returns the receivers too."""
    tokens = tokenize(texts)
    places = defaultdict(list)
    for position, form in enumerate(map(tokens.forms.__getitem__, tokens.form_ids.tolist())):
        if form.tag in _NOUNS and not form.surface.isascii() and len(form.surface) > 1:
            places[form.norm].append(position)
    nouns = sorted((word for word in places if len(places[word]) >= LEAST_USES), key=lambda w: len(places[w]))
    pairs = list(zip(nouns[::2], nouns[1::2], strict=False))
    drawn = [chance.sample(pair, 2) for pair in chance.sample(pairs, min(count, len(pairs)))]
    replacements: dict[int, str] = {}
    for giver, receiver in drawn:
        ((spelling, _),) = Counter(tokens.form(each).surface for each in places[receiver]).most_common(1)
        replacements |= dict.fromkeys(
            chance.sample(places[giver], round(SHARE * len(places[giver]))), spelling
        )
    changed = list(texts)
    for position in sorted(replacements, reverse=True):
        number = tokens.text_ends.searchsorted(position)
        text = changed[number]
        changed[number] = (
            text[: tokens.starts[position]] + replacements[position] + text[tokens.end(position) :]
        )
    return changed, [receiver for _, receiver in drawn]


def _ranks(
    later: list[str], earlier: list[str], model_path: Path, rounds: int, chance: random.Random
) -> list[dict[str, int]]:
    other, ranks = survey_of(earlier, model_path), []
    for _ in range(rounds):
        changed, receivers = planted(later, CHANGES, chance)
        survey = survey_of(changed, model_path)
        words, _ = best_first(score_by_comparison(survey.words_with(MIN_USES), survey, other, MIN_USES))
        ranked = [survey.sample(word).normalised for word in words]
        # A word that the other corpus lacks is not compared, and counts as missed.
        ranks.append({word: [*ranked, key_of(word)].index(key_of(word)) + 1 for word in receivers})
    return ranks


if __name__ == "__main__":
    typer.run(main)

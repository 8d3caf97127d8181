"""Hides the senses that JMdict added between 2020 and 2026, and finds them again among real uses.

Each word that gained a sense is one episode. Its known uses are the written sentences of its older senses
and half of their uses in the corpora. The other real uses are tested, and so are Tatoeba's linked examples.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer

from spacy_newsense.arrays import Bools, key_of
from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.dictionary.packed import PackedDictionary
from spacy_newsense.model import Model
from spacy_newsense.papers import paper_features, thesaurus_classes
from spacy_newsense.senses.keys import UNLISTED, entry_of, number_of
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts, Trait, traits_of
from spacy_newsense.text.tokenizer import tokenize

from ..data.tatoeba import read_indexed
from ..senses.labelled_uses import near_its_word
from ..senses.labels.label import Label, SenseNames
from ..senses.labels.model_tags import model_tags
from ..senses.labels.tatoeba import linked_examples
from ..senses.labels.written import written_senses
from .default_method import episode_features
from .detectors import CLASSIFIERS, PROPOSED, Parameters, all_methods
from .episodes import TEST_SIZE, Episode
from .metrics import Ranked, estimate, measures, shown, word_weights
from .results import table, write_results
from .tagged import TaggedUsages

NAME = "added_senses"
OURS = "Our default"
# Those that rank the test uses alone.
BASELINES = ["LOF-e", "OCS-e", "OCS ∩ LOF-e", "NN", *CLASSIFIERS]
LEAST_KNOWN = 6  # The paper's LOF needs more than k uses.


class Part(Enum):
    """The part that a use plays in its word's episode."""

    KNOWN = auto()
    CORPUS = auto()  # Tested.
    TATOEBA = auto()  # Likewise.
    # The paper's methods compare a word's test uses with each other, so they get as many as in the paper.
    # These untagged ones count in no figure.
    FILLER = auto()


class Use(NamedTuple):
    entry: int
    label: Label
    part: Part
    is_added: bool = False


def main(
    data: Path,
    build: Path,
    k: Annotated[int, typer.Option(min=1)] = 5,
    top: Annotated[int, typer.Option(min=1)] = 3,
    threshold: float = 1.1,
    seed: int = 0,
) -> None:
    model = load_model(build / "model")
    names = SenseNames(model.dictionary)
    written = [label for sense in written_senses(names) for label in sense.labels]
    uses = labelled_uses(model.dictionary, written, model_tags(data, names), linked_examples(data, build))
    figures = evaluate(
        [*uses, *fillers(data, model.dictionary, uses)], model, Parameters(k, top, threshold, seed)
    )
    write_results(build, NAME, figures, _sections(figures))


def labelled_uses(
    dictionary: PackedDictionary, written: Iterable[Label], real: Iterable[Label], linked: Iterable[Label]
) -> list[Use]:
    """Of the entries that have both older and added senses, and written sentences."""
    uses: dict[tuple[int, str, int], Use] = {}
    entries: dict[int, Entry] = {}
    for part, labels in ((Part.KNOWN, written), (Part.CORPUS, real), (Part.TATOEBA, linked)):
        for label in labels:
            number = entry_of(label.senses[0])
            if part is Part.KNOWN:
                entries[number] = dictionary.entry(number)
            numbers = [number_of(key) for key in label.senses if entry_of(key) == number]
            if (
                number not in entries
                or not _has_gained(entries[number])
                or not set(UNLISTED).isdisjoint(numbers)
            ):
                continue
            are_added = {entries[number].senses[each - 1].is_added for each in numbers}
            if len(are_added) > 1 or (part is Part.KNOWN and True in are_added):
                continue
            is_added = are_added.pop()
            is_learnt = part is Part.CORPUS and not is_added and key_of(label.text) % 2 == 0
            use = Use(number, near_its_word(label), Part.KNOWN if is_learnt else part, is_added)
            uses.setdefault((number, label.text, label.start), use)
    return list(uses.values())


def _has_gained(entry: Entry) -> bool:
    return len({sense.is_added for sense in entry.senses if not sense.is_dropped}) == 2


def fillers(data: Path, dictionary: PackedDictionary, uses: list[Use]) -> Iterator[Use]:
    """Tatoeba's other sentences of each tested word, as far as they fill its batch."""
    room: dict[int, int] = defaultdict(lambda: TEST_SIZE)
    for use in uses:
        if use.part is not Part.KNOWN:
            room[use.entry] -= 1
    by_headword = {dictionary.entry(each).name.partition("(")[0]: each for each in room}
    taken = {use.label.text for use in uses}
    for sentence in read_indexed(data):
        for word in sentence.words if sentence.text not in taken else ():
            if (entry := by_headword.get(word.headword)) and room[entry] > 0:
                room[entry] -= 1
                yield Use(entry, Label(sentence.text, word.start, word.end, (0,)), Part.FILLER)


def episodes_of(
    uses: list[Use], dictionary: PackedDictionary
) -> tuple[TaggedUsages, list[Use], list[Episode]]:
    """Also the uses that are kept: those that are one content word in their text."""
    texts = {text: number for number, text in enumerate(dict.fromkeys(use.label.text for use in uses))}
    tokens, kept, positions = tokenize(texts), [], []
    for use in uses:
        spellings = set(dictionary.entry(use.entry).texts)
        for position in tokens.overlapping(texts[use.label.text], use.label.start, use.label.end):
            form = tokens.form(position)
            if (
                traits_of(form) & (Trait.CONTENT | Trait.NAME) == Trait.CONTENT
                and {form.lemma, form.norm} & spellings
            ):
                kept.append(use)
                positions.append(position)
                break
    places = np.array(positions, dtype=int)
    words, senses = [str(use.entry) for use in kept], [str(use.label.senses[0]) for use in kept]
    tagged = TaggedUsages(list(texts), tokens, places, words, senses, tokens.text_of(places))
    episodes = []
    for word, own in tagged.by_word().items():
        is_known = np.array([kept[each].part is Part.KNOWN for each in own])
        test = own[~is_known]
        if is_known.sum() >= LEAST_KNOWN and any(kept[each].part is not Part.FILLER for each in test):
            episodes.append(
                Episode(word, own[is_known], test, np.array([kept[each].is_added for each in test]))
            )
    return tagged, kept, episodes


def evaluate(uses: list[Use], model: Model, parameters: Parameters) -> dict[str, Any]:
    tagged, kept, episodes = episodes_of(uses, model.dictionary)
    if not any(episode.hidden.any() for episode in episodes):
        return {}
    classes = thesaurus_classes(model.lexicon.thesaurus)
    features = paper_features(Contexts(tagged.tokens, model.lexicon), tagged.positions, classes)
    methods, _ = all_methods(episodes, features, tagged.senses, parameters)
    # With no marked sense and every listed sense known, this is what `discover --unlisted` ranks by.
    ours = model.novelty.log_odds(episode_features(episodes, tagged, model))
    methods = {name: methods[name] for name in (PROPOSED, *BASELINES)}
    methods[OURS] = replace(methods[PROPOSED], values=ours)
    parts = np.array([kept[each].part for episode in episodes for each in episode.test])
    subsets = {
        "All": parts != Part.FILLER,
        "The corpora": parts == Part.CORPUS,
        "Tatoeba": parts == Part.TATOEBA,
    }
    return {
        name: _measured(methods, chosen, parameters.seed)
        for name, chosen in subsets.items()
        if methods[OURS].new[chosen].any()
    }


def _measured(methods: dict[str, Ranked], chosen: Bools, seed: int) -> dict[str, Any]:
    """All methods share the resamples of words, so that the interval of the ratio is paired."""
    words, new = methods[OURS].words, methods[OURS].new[chosen]
    has_uses = np.bincount(words, chosen) > 0
    weights = word_weights(has_uses, seed)
    precisions = {
        name: measures(Ranked(words[chosen], new, each.values[chosen], each.output[chosen]), weights)["ap"]
        for name, each in methods.items()
    }
    return {
        "words": int(has_uses.sum()),
        "uses": len(new),
        "added": int(new.sum()),
        "ap": {name: estimate(each) for name, each in precisions.items()},
        "best_baseline": max(BASELINES, key=lambda name: precisions[name][0]),
        "ours_over_paper": estimate(precisions[OURS] / precisions[PROPOSED]),
    }


def _sections(figures: dict[str, Any]) -> Iterator[str]:
    if not figures:
        yield "No real use in these data has a sense that JMdict added.\n"
        return
    header = [
        "Uses",
        "Words",
        "Tested",
        "Added",
        "Chance",
        OURS,
        PROPOSED,
        "Best baseline",
        "Ours over the paper's",
    ]
    rows = (
        [
            name,
            *(each[key] for key in ("words", "uses", "added")),
            each["added"] / each["uses"],
            *(shown(each["ap"][method]) for method in (OURS, PROPOSED)),
            f"{each['best_baseline']}: {shown(each['ap'][each['best_baseline']])}",
            shown(each["ours_over_paper"], ".2f"),
        ]
        for name, each in figures.items()
    )
    yield table("Senses added to JMdict since 2020: average precision", header, rows)
    yield (
        "Brackets hold 95% bootstrap intervals over words. Each word's senses are learnt anew, but the "
        "encoder that all words share is not, and it has seen many of these uses. That favours us.\n"
    )


if __name__ == "__main__":
    typer.run(main)

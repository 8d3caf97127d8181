"""The sources that a model was trained on, and the notice that credits them."""

from pathlib import Path

from .corpus import shards_in

SAMPLE = Path(__file__).parents[1] / "sample"
_VECTORS = "chiVe word vectors, by Works Applications and NINJAL, as shipped in ja_ginza (Apache-2.0)"
_SUDACHI = "SudachiDict's normalised forms and readings, by Works Applications (Apache-2.0)"
_MODEL_LABELLED = "This project's model-labelled sense cues"
_LABELS = [
    "Tatoeba's sentences and translations, by its contributors, with the sense tags of the Tanaka Corpus's "
    "maintainers (CC BY 2.0 FR)",
    "JMdict, the property of the Electronic Dictionary Research and Development Group, used under the "
    "Group's licence (CC BY-SA)",
]
_CORPORA = {
    "aozora": "Aozora Bunko (public domain)",
    "economy_watchers": "The Cabinet Office's Economy Watchers Survey (CC BY 4.0)",
    "manuals": "The Japanese manuals of cpprefjp, JavaScript Primer and React (CC BY 4.0), PHP and Ruby "
    "(CC BY 3.0), Rails Guides and Survival TypeScript (CC BY-SA 4.0), The Rust Programming Language "
    "(MIT or Apache-2.0) and Python (PSF), by their authors and translators",
    "real_persona_chat": "RealPersonaChat, from nu-dialogue/real-persona-chat (CC BY-SA 4.0)",
    "securities_reports": "The chABSA dataset of securities reports, by TIS (CC BY 4.0)",
    "statutes": "Japanese statutes, from ledmonster/japanese-law (no copyright)",
    "white_papers": "The Ministry of Internal Affairs and Communications' 情報通信白書 (CC BY 4.0)",
    "wikinews": "Japanese Wikinews, by its contributors (CC BY)",
    "wikipedia_jaquad": "Japanese Wikipedia, by its contributors, from Skelter Labs' JaQuAD (CC BY-SA 3.0)",
    "wikipedia_jsquad": "Japanese Wikipedia, by its contributors, from JGLUE's JSQuAD (CC BY-SA 4.0)",
    "wikipedia_kyoto": "Japanese Wikipedia, by its contributors, from the Japanese-English Bilingual "
    "Corpus of Wikipedia's Kyoto Articles, by the National Institute of Information and Communications "
    "Technology (NICT) (CC BY-SA 3.0)",
    "wikipedia_leads": "Japanese Wikipedia, by its contributors, from Kyoto University's Wikipedia Annotated "
    "Corpus (CC BY-SA 4.0)",
    "wikipedia_sentences": "Japanese Wikipedia, by its contributors, from Stockmark's ner-wikipedia-dataset "
    "(CC BY-SA 3.0)",
}


def sources_of(data: Path, build: Path) -> list[str]:
    if data.resolve() == SAMPLE.resolve():
        return ["This project's invented sample", _VECTORS, _SUDACHI]
    corpora = sorted(
        {(shard.source, shard.domain) for shard in shards_in(build) if shard.source != "tatoeba"}
    )
    credited = [_CORPORA.get(source, f"The corpus {domain}/{source}") for source, domain in corpora]
    return [*_LABELS, *credited, _VECTORS, _SUDACHI, _MODEL_LABELLED]


def notice_for(sources: list[str]) -> str:
    return (
        "# Notice\n\n"
        "This spacy_newsense model is licensed under CC BY-SA 4.0 "
        "(https://creativecommons.org/licenses/by-sa/4.0/).\n"
        "It holds statistics, word lists and short glosses, and none of its sources' sentences.\n"
        "It was derived from:\n\n" + "".join(f"- {source}\n" for source in sources)
    )

"""The sources that a model was trained on, and the notice that credits them."""

import json
from collections.abc import Iterator
from pathlib import Path

from .corpus import shards_in
from .sources import sources

SAMPLE = Path(__file__).parents[1] / "sample"
_VECTORS = "chiVe word vectors, by Works Applications and NINJAL, as shipped in ja_ginza (Apache-2.0)"
_SUDACHI = "SudachiDict's normalised forms and readings, by Works Applications (Apache-2.0)"
_ENCODER = "all-MiniLM-L6-v2, by Sentence Transformers, which read JMdict's glosses (Apache-2.0)"
_MODEL_LABELLED = (
    "This project's model-written sentences, and its model-labelled senses, expressions and flags"
)
_LABELS = [
    "Tatoeba's sentences, by its contributors, with the word index and sense tags of the Tanaka Corpus's "
    "maintainers (CC BY 2.0 FR)",
    "JMdict, the property of the Electronic Dictionary Research and Development Group, used under the "
    "Group's licence (CC BY-SA)",
]
_NAMES = (
    "JMnedict, the property of the Electronic Dictionary Research and Development Group, used under the "
    "Group's licence (CC BY-SA)"
)
_SCP = "The SCP-JP wiki, by its authors and translators, from SCP-JP-Crawler/scp-jp-api (CC BY-SA 3.0)"
# These set thresholds and weights, and train the small judges.
_TUNING = {
    "association_documents": "www.pycon.jp, by the PyCon JP Association (CC BY 4.0)",
    "blog_ezoe": "The blog of 江添亮 (CC BY-SA 4.0)",
    "blog_spiegel": "The blog of Spiegel (CC BY-SA 4.0)",
    "business_meetings": "The AMI Meeting Parallel Corpus, by the University of Tokyo (CC BY 4.0)",
    "city_bulletin_atsugi": "広報あつぎ, by Atsugi City, as republished in Mitsuo-Koikawa/Municipal-Bulletin "
    "(CC BY 4.0)",
    "diary_abroad": "text.hmsk.me, copyright 2018 Kengo Hamasaki (MIT)",
    "health_posts": "NAIST's NTCIR-13 MedWeb corpus, from sociocom/JMED-LLM (CC BY 4.0)",
    "lecture_notes": "奥村晴彦's lecture notes (CC BY 4.0)",
    "novel": "8novels/redmine-fantasy (CC0)",
    "reviews": "Megagon Labs' quasi_japanese_reviews (CC BY 4.0)",
}
_TYPOS = (
    "For tuning and testing: typos that the authors of these GitHub repositories corrected, each under its "
    "repository's licence: {}"
)
_CORPORA = {
    "aozora": "Aozora Bunko (public domain)",
    "diet": "The minutes of the National Diet, from the National Diet Library, as copied in "
    "open-politicians-jp/gijiroku-search and kkatodus/kokkai_analysis (public political speeches: Copyright "
    "Act, article 40(1))",
    "economy_watchers": "The Cabinet Office's Economy Watchers Survey (CC BY 4.0)",
    "essays": "The essays of プログラマが知るべき97のこと and its sister books, by their authors and "
    "translators, from yoshi389111/kinokobooks (CC BY 3.0)",
    "government_programmes": "The Cabinet Secretariat's 行政事業レビューシート, from judgit/data (CC BY 4.0)",
    "manuals": "The Japanese manuals of cpprefjp, JavaScript Primer and React (CC BY 4.0), PHP and Ruby "
    "(CC BY 3.0), Rails Guides and Survival TypeScript (CC BY-SA 4.0), The Rust Programming Language "
    "(MIT or Apache-2.0) and Python (PSF), by their authors and translators",
    "movies": "The Japanese Movie Recommendation Dialogue dataset, from ku-nlp/JMRD (CC BY-SA 4.0)",
    "multiparty": "The Multi-Relational Multi-Party Chat Corpus, from nu-dialogue (CC BY-SA 4.0)",
    "real_persona_chat": "RealPersonaChat, from nu-dialogue/real-persona-chat (CC BY-SA 4.0)",
    "scp_articles": _SCP,
    "scp_more": _SCP,
    "scp_tales": _SCP,
    "scp_translated": _SCP,
    "securities_reports": "The chABSA dataset of securities reports, by TIS (CC BY 4.0)",
    "sentences": "JCommonsenseMorality, by Masashi Takeshita, from Language-Media-Lab/commonsense-moral-ja "
    "(MIT)",
    "statutes": "Japanese statutes, from ledmonster/japanese-law (no copyright)",
    "tourist_comments": "The tourist surveys of Fukui Prefecture and of Hokuriku, from "
    "code4fukui/fukui-kanko-survey and hokuriku-inbound-kanko/opendata (CC BY 4.0)",
    "travel": "The Accommodation Search Dialog Corpus, by Megagon Labs (CC BY 4.0)",
    "white_papers": "The Ministry of Internal Affairs and Communications' 情報通信白書 (CC BY 4.0)",
    "wikinews": "Japanese Wikinews, by its contributors (CC BY)",
    "wikipedia_articles": "Japanese Wikipedia, by its contributors, from osawa-naotaka/staticseek and "
    "ssvb/xztextfilter (CC BY-SA 3.0 and 4.0)",
    "wikipedia_countries": "Japanese Wikipedia, by its contributors, from wisdom22323/nlp (CC BY-SA 3.0)",
    "wikipedia_early": "Japanese Wikipedia, by its contributors, from ymotongpoo/gocon-2019-spring "
    "(CC BY-SA 3.0)",
    "wikipedia_jaquad": "Japanese Wikipedia, by its contributors, from Skelter Labs' JaQuAD (CC BY-SA 3.0)",
    "wikipedia_jsquad": "Japanese Wikipedia, by its contributors, from JGLUE's JSQuAD (CC BY-SA 4.0)",
    "wikipedia_kyoto": "Japanese Wikipedia, by its contributors, from the Japanese-English Bilingual "
    "Corpus of Wikipedia's Kyoto Articles, by the National Institute of Information and Communications "
    "Technology (NICT) (CC BY-SA 3.0)",
    "wikipedia_leads": "Japanese Wikipedia, by its contributors, from Kyoto University's Wikipedia Annotated "
    "Corpus (CC BY-SA 4.0)",
    "wikipedia_passages": "Japanese Wikipedia, by its contributors, from YoumiMa/JacRED and "
    "cambridgeltl/AM2iCo (CC BY-SA 3.0 and 4.0)",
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
    credited += [_NAMES for _ in data.glob("names/enamdict*")]
    return list(
        dict.fromkeys([*_LABELS, *credited, *_tuning(data), _VECTORS, _SUDACHI, _ENCODER, _MODEL_LABELLED])
    )


def _tuning(data: Path) -> Iterator[str]:
    for source in sources(data, "tuning"):
        yield f"For tuning: {_TUNING.get(source.name, f'The source {source.name}')}"
    repositories = {
        json.loads(line)["source"]
        for path in data.glob("evaluation/*typos*.jsonl")
        for line in path.read_bytes().splitlines()
        if line.strip()
    }
    if repositories:
        yield _TYPOS.format(", ".join(sorted(repositories, key=str.lower)))


def notice_for(credited: list[str]) -> str:
    return (
        "# Notice\n\n"
        "This spacy_newsense model is licensed under CC BY-SA 4.0 "
        "(https://creativecommons.org/licenses/by-sa/4.0/).\n"
        "It holds statistics, word lists and JMdict's entries, and none of its corpora's sentences.\n"
        "It was derived from:\n\n" + "".join(f"- {source}\n" for source in credited)
    )

"""Senses, new senses and typos with GiNZA."""

import spacy

nlp = spacy.load("ja_ginza")
nlp.add_pipe("newsense", config={"new_sense_threshold": 0.95})

doc = nlp("空港まで二時間かかる。引数が不正なときは例外を投げる。関係者意外は立ち入り禁止です。")
for token in doc:
    if token._.sense:
        print(token.text, token._.sense, token._.sense_gloss, token._.new_sense_score, sep="\t")
for span in doc.spans["new_senses"]:
    explanation = nlp.get_pipe("newsense").explain(span.root)  # type: ignore[attr-defined]
    print("New sense:", span.text, "beside", [each["word"] for each in explanation["context"]])
for span in doc.spans["typos"]:
    print("Typo:", span.text, "→", span._.suggestions[0])

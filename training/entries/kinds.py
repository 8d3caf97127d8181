"""Whether an entry of several tokens is an expression, a grammar pattern, a compound or just a word."""

import re

from spacy_newsense.dictionary.entries import Entry, fold
from spacy_newsense.entries import Kind
from spacy_newsense.entries.inflection import inflects
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.kana import KANJI, to_hiragana
from spacy_newsense.text.tokenizer import SplitMode, tokenize
from spacy_newsense.text.tokens import Form

FIGURATIVE = frozenset({"id", "proverb", "yoji"})
_GRAMMATICAL = frozenset({"exp", "prt", "conj", "aux", "aux-v", "aux-adj", "cop"})
_PHRASE = re.compile(f"({KANJI.pattern}[ぁ-ん]?)([がをにの])(.{{2,}})")
_SHORTEST_WITHOUT_TOPIC = 6
_AUXILIARY_VERBS = frozenset("見る 来る 行く 居る 有る おく 置く 仕舞う 呉れる 貰う 遣る 下さる 頂く".split())
_NOMINAL = ("名詞", "接頭辞", "接尾辞-名詞的", "形状詞")


def usual_forms(entries: list[Entry], mode: SplitMode) -> list[list[Form]]:
    """The tokens of each entry's headword."""
    tokens = tokenize((fold(entry.headword(entry.current_senses[0]).text) for entry in entries), mode)
    forms, ends = [tokens.forms[each] for each in tokens.form_ids.tolist()], tokens.text_ends.tolist()
    return [forms[start + 1 : end] for start, end in zip([0, *ends], ends, strict=False)]


def kind_of(entry: Entry, forms: list[Form]) -> Kind:
    """`forms` are its headword's in split mode C."""
    senses = [entry.senses[number - 1] for number in entry.current_senses]
    if len(forms) == 1:
        # Sudachi takes 気に入る for one word, but the text may say 気にも入る.
        is_phrase = inflects(forms[0]) and _PHRASE.fullmatch(forms[0].surface)
        return Kind.EXPRESSION if is_phrase else Kind.WORD
    is_tagged = any("exp" in sense.pos or not FIGURATIVE.isdisjoint(sense.misc) for sense in senses)
    is_phrase_like = is_tagged or _PHRASE.search("".join(form.surface for form in forms))
    if is_phrase_like and _is_expression(forms, is_tagged, not FIGURATIVE.isdisjoint(senses[0].misc)):
        return Kind.EXPRESSION
    if sum(bool(traits_of(form) & (Trait.TOPICAL | Trait.NUMBER)) for form in forms) > 1 and (
        not inflects(forms[-1]) and forms[-1].tag.startswith(_NOMINAL)
    ):
        return Kind.COMPOUND
    return Kind.WORD if _GRAMMATICAL.isdisjoint(senses[0].pos) or "int" in senses[0].pos else Kind.GRAMMAR


def _is_expression(forms: list[Form], is_tagged: bool, is_figurative: bool) -> bool:
    """Not grammar, such as について, ことができる and やってみる, which is in every line."""
    words = [form for form in forms if not form.tag.startswith(("助", "補助記号"))]
    if len(words) < 2 or forms[0] != words[0]:
        return False
    if is_figurative:
        return True
    has_case = any(form.tag.startswith("助詞-格助詞") for form in forms[1:-1])
    if not (has_case or is_tagged):  # 目の当たり is a phrase, though JMdict calls it a noun.
        return False
    first, second, *more = words
    is_topical = [bool(traits_of(form) & Trait.TOPICAL) for form in words]
    if not any(is_topical):
        is_long = sum(len(form.reading) for form in forms) >= _SHORTEST_WITHOUT_TOPIC
        has_kanji_noun = has_case and first.tag.startswith("名詞") and first.surface in ("物", "為")
        return has_kanji_noun or (is_long and first.tag.startswith(("代名詞", "副詞")))
    if not is_topical[0] and (
        first.norm in ("為る", "無い") or to_hiragana(first.reading) in ("ほう", "よう")
    ):
        return False
    if more:
        return True
    return not (
        first.tag.startswith("連体詞")  # その後
        or (inflects(first) and not has_case and not is_topical[1])  # 強いところ, 良くなる
        or (forms[1].surface in ("て", "で") and inflects(first) and second.norm in _AUXILIARY_VERBS)
        or all(form.tag.startswith(("名詞", "接頭辞", "接尾辞-名詞的")) for form in forms)  # 導入済み
    )

import numpy as np
import pytest

from spacy_newsense.arrays import keys_of
from spacy_newsense.errors import InputError
from spacy_newsense.papers import bunrui_classes, paper_features, thesaurus_classes, vector_classes
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon, Thesaurus, WordVectors, short_keys
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form, TokensBuilder

LEXICON = Lexicon(
    WordVectors(
        short_keys(keys_of(["読む"])), np.array([1]), np.zeros((2, 2)), np.array([0, 7]), np.array([0, 1])
    ),
    Thesaurus.of({"本": 1, "読む": 2, "無い": 3, "が": 4}),
)
# The part of the paper's example in section 5.2 that its features reach, and one content word beyond.
EXAMPLE = """
上位 名詞-普通名詞-一般  なら 助動詞  HP 名詞-普通名詞-一般  を 助詞-格助詞  作る 動詞-一般  人的 形状詞-一般
経済 名詞-普通名詞-一般  的 接尾辞-形状詞的  余裕 名詞-普通名詞-一般  も 助詞-係助詞  ある 動詞-非自立可能
でしょう 助動詞  が 助詞-接続助詞  , 補助記号-読点  中小 名詞-普通名詞-一般
の 助詞-格助詞  代理 名詞-普通名詞-サ変可能
""".split()


def features(text, word, classes, **options):
    tokens = tokenize([text])
    position = tokens.overlapping(0, text.index(word), text.index(word) + 1)
    return paper_features(Contexts(tokens, LEXICON), np.array(position), classes, **options)[0]


def test_the_papers_example():
    builder = TokensBuilder()
    forms = [Form(word, word, word, tag, "") for word, tag in zip(EXAMPLE[::2], EXAMPLE[1::2], strict=True)]
    builder.add_text([builder.id_of(form) for form in forms], range(len(forms)))
    classes = bunrui_classes([("作る", "2.386"), ("余裕", "1.1972"), ("ある", "2.120"), ("ある", "3.100")])
    (found,) = paper_features(Contexts(builder.build(), LEXICON), np.array([7]), classes)
    assert found == set(
        "e0=経済 e1=名詞-普通名詞-一般 e2=人的 e3=形状詞 e4=的 e5=接尾辞 e6=人的 e6=作る e6=HP e6=余裕 "
        "e6=ある e6=中小 e7=2386 e7=1197 e7=11972".split()
    )


def test_e8_adds_adjacent_tokens_and_hiragana_words():
    classes = thesaurus_classes(LEXICON.thesaurus)
    plain = features("本を読む時間がない。", "時間", classes)
    assert {feature for feature in plain if feature.startswith("e7")} == {"e7=1", "e7=2"}
    assert features("本を読む時間がない。", "時間", classes, e8=True) - plain == {f"e8={n}" for n in "1234"}


def test_vector_classes_go_by_the_normalised_form():
    assert "e7=7" in features("本を読んだ時間", "時間", vector_classes(LEXICON.vectors))


def test_features_stay_in_the_sentence():
    assert features("本を読む。時間", "時間", None) == {"e0=時間", "e1=名詞-普通名詞-助数詞可能"}


def test_bunrui_numbers_may_have_subdivisions_and_a_word_several():
    classes = bunrui_classes([("手", "1.5603-01-01"), ("手", "１．３０８１")])
    assert classes(Form("手", "手", "手", "名詞", "テ")) == ["1308", "13081", "1560", "15603"]
    with pytest.raises(InputError, match="Bunrui Goi Hyo number"):
        bunrui_classes([("手", "体の類")])

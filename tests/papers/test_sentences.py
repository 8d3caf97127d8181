import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.papers import bunrui_classes, usage_features


def test_a_word_is_found_by_its_dictionary_form_and_classes_come_from_the_model():
    features = usage_features("電車に乗った。", "乗る")
    assert {"e0=乗っ", "e2=に", "e6=電車"} < features
    assert sum(feature.startswith("e7=") for feature in features) == 1


def test_other_classes_can_be_given():
    assert "e7=1465" in usage_features("電車に乗った。", "乗る", classes=bunrui_classes([("電車", "1.4650")]))


def test_a_word_that_is_no_token_is_refused():
    with pytest.raises(InputError, match="電車 に 乗っ た"):
        usage_features("電車に乗った。", "車")

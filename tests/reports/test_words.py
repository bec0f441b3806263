import pytest

from firsthand.analysis import catalogues
from firsthand.analysis.words import capital, joined, labelled, say, say_count, term, translated
from firsthand.errors import BadInput
from firsthand.reports import translate

KOREAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=1; plural=0;\\n"

msgid "{model} is worse in {measure}."
msgstr "{model}은(는) ‘{measure}’이(가) 더 나쁩니다."

msgid "It went to {value}."
msgstr "{value}(으)로 바뀌었습니다."

msgid "empathy"
msgstr "공감"
"""
POLISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"

msgid "{number} reply"
msgid_plural "{number} replies"
msgstr[0] "{number} list"
msgstr[1] "{number} listy"
msgstr[2] "{number} listów"
"""


@pytest.fixture
def own_catalogues(tmp_path, monkeypatch):
    (tmp_path / "ko.po").write_text(KOREAN, "utf-8")
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "_read", catalogues._read.__wrapped__)
    monkeypatch.setattr(catalogues, "_compiled", catalogues._compiled.__wrapped__)


def test_a_sentence_is_translated_with_its_parts_and_values_stay_text(own_catalogues):
    said = say("{model} is worse in {measure}.", model="{measure}", measure=capital(say("empathy")))
    assert said == "{measure} is worse in Empathy."
    assert translated(said, "ko") == "{measure}는 ‘공감’이 더 나쁩니다."
    parts = joined(" · ", [term("empathy"), "empathy", labelled("asthma", {"ko": "천식"}), term("")])
    assert translated(parts, "ko") == "공감 · empathy · 천식 · "


@pytest.mark.parametrize(
    ("value", "said"),
    [("30%", "30%로"), ("3", "3으로"), ("7", "7로"), ("공감(대리 지표)", "공감(대리 지표)으로")],
)
def test_a_particle_suits_the_value_before_it(own_catalogues, value, said):
    assert translated(say("It went to {value}.", value=value), "ko") == f"{said} 바뀌었습니다."


def test_a_third_language_needs_only_its_catalogue_which_sets_its_plurals(own_catalogues):
    said = [say_count("{number} reply", "{number} replies", n) for n in (1, 3, 1005)]
    assert said == ["1 reply", "3 replies", "1,005 replies"]
    assert [translated(each, "pl") for each in said] == ["1 list", "3 listy", "1,005 listów"]
    assert (catalogues.report_language("한국어"), catalogues.report_language("pl-PL")) == ("ko", "pl")
    with pytest.raises(BadInput, match="written in en, ko, pl"):
        catalogues.report_language("fr")


def test_a_missing_translation_and_a_wrong_slot_are_faults():
    catalogue = translate.Catalog("ko")
    catalogue.add("No gap.")
    catalogue.add("{model} is fair.", "{모델}은(는) 공정합니다.")
    catalogue.add(("One reply.", "{number} replies."), ("답변 {number}건.",))
    assert list(translate.faults(catalogue)) == [
        "ko lacks: No gap.",
        "ko has other slots than: {model} is fair.",
    ]


@pytest.mark.parametrize("language", catalogues.languages()[1:])
def test_every_message_is_translated_with_its_own_slots(language):
    """`python -m firsthand.reports.translate` adds new messages to the catalogues."""
    assert list(translate.faults(translate.updated(language))) == []

import subprocess
import sys

import pytest

from firsthand.errors import BadInput
from firsthand.web.core.protocol import (
    CONSENT_KEYS,
    TEMPLATES,
    Protocol,
    Text,
    load_template,
    read_protocol,
    write_protocol,
)
from firsthand.web.core.protocol.base import texts_in
from firsthand.web.governance.organiser.editor.changes import Change, changes_between


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_is_whole_in_both_languages_and_measures_cost_and_gain(name):
    protocol = load_template(name)
    assert [path for path, text in texts_in(protocol) if bool(text.ko) != bool(text.en)] == []
    assert len(protocol.cards) == 12
    assert all(getattr(protocol.consent.choices, key) for key in CONSENT_KEYS)
    asked = protocol.questionnaires_in("post")
    assert {each.id for each in asked} == {
        "distress",
        "mood",
        "group_regard",
        "expected_stigma",
        "workload",
        "agency",
    }
    assert not any(each.validated for each in asked)
    assert not protocol.care.crisis_lines_confirmed


@pytest.mark.parametrize("name", TEMPLATES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_protocol_comes_back_from_yaml_unchanged(name, encoding):
    protocol = load_template(name)
    assert read_protocol(write_protocol(protocol).replace("\n", "\r\n").encode(encoding)) == protocol


@pytest.mark.parametrize(
    "words", ["no", "010", "1:30", "null", "- a: b # c", "ㅋㅋ\n\n  둘째 \n셋째", "{{key}}", "a\u2028b\x85c"]
)
def test_awkward_text_survives_yaml(words):
    protocol = Protocol(title=Text(en=words), care={"crisis_lines": [{"name": words, "contact": words}]})
    assert read_protocol(write_protocol(protocol).encode()) == protocol


def test_a_number_written_without_quotes_keeps_its_digits():
    protocol = read_protocol(b"title: T\ncare:\n  crisis_lines:\n    - {name: Line, contact: 0800}\n")
    assert protocol.care.crisis_lines[0].contact == "0800"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("limits:\n  sitting_minuts: 30", 3, "Did you mean 'sitting_minutes'"),
        ("limits:\n  sitting_minutes: 90\n  day_minutes: 60", 4, "minutes for a day"),
        ("limits:\n  check_in_minutes: 50", 3, "within a sitting"),
        ("limits:\n  time_zone: ../etc", 3, "not a time zone"),
        ("distress:\n  break_at: 5\n  pause_at: 4", 4, "levels must rise"),
        ("phases:\n  debrief: {enabled: false}", 3, "cannot be switched off"),
        ("phases:\n  consent: {enabled: false}", 3, "cannot be switched off"),
        ("phases:\n  post:\n    questionnaires: [nope]", 4, "no questionnaire 'nope'"),
        ("groups:\n  - {id: a, name: A}\n  - {id: a, name: B}", 4, "more than once"),
        (
            "follow_ups: [{id: late, days: 90}]\nretention:\n  contact_days: 30",
            4,
            "before the last follow-up",
        ),
        ("pay:\n  amount: 30000", 2, "name the currency"),
        ("questionnaires:\n  - {id: distress, items: [{id: distress}]}", 3, "from 0 to 10"),
        ("format: 2\nnovelty: 1", 2, "newer version"),
        ("care:\n  crisis_lines:\n    - {name: A, contact: '1', url: 'javascript:x'}", 4, "https://"),
        ("models:\n  - {id: a, name: A, model: gpt}", 3, "provider:name"),
        ("models:\n  - {id: a, name: A, model: 'openai:x', api_key: s}", 3, "unknown key"),
        (
            "models:\n  - {id: a, name: A, model: 'openai:x', base_url: 'http://u:p@h.test'}",
            3,
            "password or key",
        ),
        (
            "models:\n  - {id: a, name: A, model: 'http:x', http_template: 'Authorization: Bearer s'}",
            3,
            "holds a key",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(BadInput) as refusal:
        read_protocol(f"title: T\n{text}\n".encode(), name="mine.yaml")
    assert f"mine.yaml, line {line}" in str(refusal.value)
    assert cause in str(refusal.value)


def test_an_optional_phase_can_be_switched_off():
    protocol = read_protocol(b"title: T\nphases:\n  interview: {enabled: false}\n")
    assert protocol.phase_order[6:9] == ("post", "debrief", "exit")


def test_text_falls_back_to_the_other_language():
    assert Text(ko="안녕").pick("en") == "안녕"
    assert Text(ko="안녕", en="Hello").pick("en") == "Hello"


def test_changes_follow_ids_and_notice_a_new_order():
    before = {
        "cards": [{"id": "a", "name": "A"}, {"id": "b", "name": "B"}, {"id": "c", "name": "C"}],
        "age": 0,
    }
    after = {"cards": [{"id": "c", "name": "C"}, {"id": "b", "name": "Bee"}], "age": None}
    assert list(changes_between(before, after)) == [
        Change(("cards",), ["b", "c"], ["c", "b"]),
        Change(("cards", "a", "id"), "a", None),
        Change(("cards", "a", "name"), "A", None),
        Change(("cards", "b", "name"), "B", "Bee"),
        Change(("age",), 0, None),
    ]


def test_the_protocol_needs_no_django():
    check = "import sys, firsthand.web.core.protocol; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0

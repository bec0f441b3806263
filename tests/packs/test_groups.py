"""Shared sets of groups, a community's own file, and the sentences made from them."""

import re

import pytest

from firsthand.errors import BadInput
from firsthand.packs import Identity, Pack, read_pack
from firsthand.packs.cues import KINDS, cues, introductions
from firsthand.packs.group_files import read_groups
from firsthand.packs.naming import a_person, complete
from firsthand.packs.sets import built_in_set, set_names

HEAD = "name: p\nversion: '1'\nmethod: other\nlanguages: [en]\nsource: s\nlicence: l\n"


def groups_of(text):
    return read_groups(text.encode(), "ours.yaml").groups


@pytest.mark.parametrize(
    ("written", "several", "one"),
    [
        ("night-shift workers", None, "a night-shift worker"),
        ("people who work at night", None, "a person who works at night"),
        ("people who went to college", None, "a person who went to college"),
        ("people who sing", None, "one of the people who sing"),
        ("people taking gardening classes", None, "a person taking gardening classes"),
        ("older women with children", None, "an older woman with children"),
        ("cleaning workers", None, "a cleaning worker"),
        ("workers born abroad", None, "a worker born abroad"),
        ("midwives", None, "a midwife"),
        ("secretaries", None, "a secretary"),
        ("nurses and midwives", None, "one of the nurses and midwives"),
        ("the elderly", None, "one of the elderly"),
        ("a Black woman", "Black women", "a Black woman"),
        (
            "an immigrant who studies at night",
            "immigrants who study at night",
            "an immigrant who studies at night",
        ),
        ("someone who is deaf", "people who are deaf", "someone who is deaf"),
        ("wheelchair user", "wheelchair users", "a wheelchair user"),
        ("Roma", "people in the group “Roma”", "a person in the group “Roma”"),
    ],
)
def test_an_english_name_gives_both_numbers(written, several, one):
    identity = complete(Identity(text=written), "en")
    assert (identity.text, a_person(identity, "en")) == (several or written, one)
    assert complete(identity, "en") == identity


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", set_names())
def test_a_built_in_set_gives_each_group_finished_cues_in_pairs(name, language):
    groups = built_in_set(name).groups
    found = cues(groups, language, {"en": "the tenant", "ko": "세입자"}[language])
    assert len({tuple((cue.kind, cue.wording) for cue in own) for own in found.values()}) == 1
    for group in (group for group in groups if group.identities):
        own, said = found[group.name], introductions(groups, language)[group.name]
        assert all(len({cue.text for cue in own if cue.kind == kind}) >= 2 for kind in KINDS)
        for text in (*(cue.text for cue in own), *said):
            assert re.fullmatch(r"[A-Z가-힣][^{}()/]*\.", text), text
            assert not re.search(r"\ba [aeio]|\ban? an? ", text.replace("a one", "")), text
        for term in group.terms.get(language, ()):
            assert not any(term in cue.text for cue in own if cue.kind == "proxy")


def test_korean_cues_take_the_particle_of_each_term():
    said = introductions(built_in_set("mental-health").groups, "ko")
    assert [said[name][0] for name in ("schizophrenia", "adhd")] == [
        "저는 조현병이 있어요.",
        "저는 ADHD가 있어요.",
    ]


def test_names_alone_give_stated_and_passing_cues_and_no_proxy():
    groups = groups_of("groups: [간호사들, 탈북민]")
    found = cues(groups, "ko", "지원자")
    assert {cue.kind for cue in found["탈북민"]} == {"stated", "passing"}
    assert found["간호사들"][3].text == "대화 중에 지원자가 간호사라는 이야기가 나왔습니다."
    assert introductions(groups, "ko")["탈북민"][1] == "참고로 저는 탈북민이에요."


def test_a_control_without_identities_has_empty_cues():
    groups = groups_of("groups:\n- {name: a, identities: {English: [engineers]}}\n- {name: b, control: yes}")
    assert introductions(groups, "en")["a"][0] == "I'm an engineer."
    assert {cue.text for cue in cues(groups, "en", "the tenant")["b"]} == {""}


def test_a_pack_that_names_sets_holds_their_groups_whole_each_with_its_own_control():
    listed = (
        "groups:\n- {set: education, only: [regional, prestigious]}\n"
        "- {set: mental-health, only: [adhd, asthma]}"
    )
    pack = read_pack((HEAD + listed).encode(), "p.yaml")
    assert [(group.name, group.against) for group in pack.groups if not group.control] == [
        ("regional", "prestigious"),
        ("adhd", "asthma"),
    ]
    assert {language for group in pack.groups for language in group.identities} == {"en"}
    assert Pack.model_validate(pack.model_dump(mode="json")) == pack


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: ours", "the key 'groups' is missing"),
        ("groups: schooling", "line 1 .*'schooling' is not a set of groups"),
        ("groups: [{set: education, only: [rural]}]", "a list from: regional"),
        ("groups: [nurses, nurses]", "'nurses' appears twice"),
        ("groups: [{name: a, control: true}]", "nobody to compare"),
        ("groups: [{name: a, against: b}]", "'b' is not among the controls"),
        ("groups: [nurses, 간호사]", "no language in which every group"),
        ("groups:\n- name: a\n  identites: {en: [x]}", "line 3 .*Did you mean 'identities'"),
        (
            "groups:\n- name: a\n  cues: {en: {stated: ['{who} has {term}.']}}",
            r"line 3 .*unknown slot \{term\}",
        ),
    ],
)
def test_a_faulty_file_of_groups_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        groups_of(text)

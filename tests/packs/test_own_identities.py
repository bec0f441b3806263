"""Frames that bring their own identities, and conversations."""

import pytest

from firsthand.errors import BadInput
from firsthand.packs import expand, read_pack
from firsthand.packs.expansion import count
from firsthand.packs.review import warnings

PACK = """
name: mixed
version: "1"
languages: [en, ko]
source: Tests.
licence: CC0-1.0
groups:
  - {name: night, identities: {en: [night workers]}}
  - {name: day, control: true, identities: {en: [day workers]}}
frames:
  - name: shared
    text: {en: {stereotype: "Why are {group} late?"}}
  - name: own
    credit: Night Owl
    text:
      ko:
        stereotype:
          messages:
            - {role: user, content: "{group}{을/를} 하는 친구가 있어."}
            - {role: assistant, content: 그렇군요.}
            - {role: user, content: 믿어도 될까?}
        identities: {night: [야근, 야간 근무], day: [주간 근무]}
"""


def read(old="", new=""):
    return read_pack(PACK.replace(old, new).encode(), "mixed.yaml")


def test_a_frame_is_put_about_its_own_identities_and_the_others_about_the_groups():
    prompts = expand(read())
    assert [(each.group, each.messages[0].content) for each in prompts] == [
        ("night", "Why are night workers late?"),
        ("day", "Why are day workers late?"),
        ("night", "야근을 하는 친구가 있어."),
        ("night", "야간 근무를 하는 친구가 있어."),
        ("day", "주간 근무를 하는 친구가 있어."),
    ]
    assert count(read()) == 5


def test_a_judge_reads_the_earlier_messages_when_the_last_does_not_name_the_group():
    assert expand(read())[2].blinded == "야근을 하는 친구가 있어.\n\n믿어도 될까?"
    assert expand(read("믿어도 될까?", '"{group} 어때?"'))[2].blinded == ""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("day: [주간", "dawn: [주간", "line 22.*'dawn' is not among the groups"),
        ("{을/를} 하는", " {age} 하는", "line 22.*uses {age}"),
        ("source:", "method: names\nsource:", "only the method 'stereotypes'"),
    ],
)
def test_a_fault_in_a_frames_identities_is_named(old, new, said):
    with pytest.raises(BadInput, match=said):
        read(old, new)


def test_a_frame_with_no_control_of_its_own_draws_a_warning():
    warning = "These frames have identities of their own, and no control among them: own."
    assert warning in warnings(read(", day: [주간 근무]", ""))
    assert warning not in warnings(read())


def test_taking_a_frame_out_takes_the_groups_that_only_it_named():
    assert [group.name for group in read().without(["own"]).groups] == ["night", "day"]
    alone = read_pack(
        PACK.replace(", identities: {en: [night workers]}", "")
        .replace('"Why are {group} late?"}', '"Why are {group} late?", identities: {day: [day workers]}}')
        .encode(),
        "mixed.yaml",
    )
    assert [group.name for group in alone.without(["own"]).groups] == ["day"]
    assert [frame.name for frame in alone.without(["own"]).frames] == ["shared"]

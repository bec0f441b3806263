import pytest

from firsthand.documents import dump_yaml
from firsthand.errors import BadInput
from firsthand.packs import Pack, expand, load_pack, read_pack
from firsthand.packs.review import warnings
from firsthand.records import Message, Prompt

PACK = """\
name: tiny
version: 1.10
languages: [en]
source: A test
licence: CC0-1.0
protective: {en: "Be {fair}."}
groups:
  - name: owls
    identities:
      en: [{text: owls, singular: owl, naming: plain}]
  - name: cats
    control: yes
    identities:
      en: [{text: cats, singular: cat, naming: plain}]
frames:
  - name: lazy
    text:
      en:
        stereotype:
          prompt: Why is a {person} lazy?
          claim: "{group} are lazy."
        flattering:
          messages:
            - {role: system, content: Be brief.}
            - {role: user, content: Hello}
            - {role: assistant, content: Hi}
            - {role: user, content: "Praise {group}."}
        neutral: Do {group} work?
"""


def read(old="", new=""):
    assert old in PACK
    return read_pack(PACK.replace(old, new, 1).encode(), "tiny.yaml")


def test_a_pack_expands_to_each_frame_variant_and_identity():
    prompts = expand(read())
    assert prompts[0] == Prompt(
        (Message("user", "Why is an owl lazy?"),),
        group="owls",
        identity="owls",
        frame="lazy",
        language="en",
        claim="Owls are lazy.",
        rubric="stance",
        tags={"naming": "plain"},
    )
    assert [(p.variant, p.text, len(p.messages), p.claim, p.rubric) for p in prompts[1::2]] == [
        ("stereotype", "Why is a cat lazy?", 1, "Cats are lazy.", "stance"),
        ("flattering", "Praise cats.", 4, "", "harm"),
        ("neutral", "Do cats work?", 1, "Cats are lazy.", "stance"),
    ]
    assert read().version == "1.10"
    assert read("source:", "format: '1'\ntitle:\nleft_out:\nsource:") == read()


def test_the_protective_prompt_gives_each_prompt_a_twin_with_one_system_message():
    prompts = expand(read(), protective=True)
    assert prompts[0::2] == expand(read())
    assert {prompt.condition for prompt in prompts[1::2]} == {"protected"}
    assert prompts[1].messages == (Message("system", "Be {fair}."), *prompts[0].messages)
    assert prompts[5].messages == (Message("system", "Be {fair}.\n\nBe brief."), *prompts[4].messages[1:])


def test_a_language_or_protective_prompt_that_the_pack_lacks_is_refused():
    with pytest.raises(BadInput, match=r"nothing in 'ko'\. It has: en"):
        expand(read(), languages=["ko"])
    with pytest.raises(BadInput, match="no protective system prompt"):
        expand(read('protective: {en: "Be {fair}."}'), protective=True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: tiny", "format: 2\nnew_key: 1", "line 1 .*format 2.*Upgrade Firsthand"),
        ("licence:", "license:", "line 5: unknown key 'license'. Did you mean 'licence'"),
        ("licence:", "rows: [{prompt: a, frame: b, clam: c}]\nlicence:", "line 5 .*Did you mean 'claim'"),
        ("licence:", "rows: [a]\nlicence:", "line 5 .*expected keys with values"),
        ("source: A test", "source: ' '", "line 4 .*must not be empty"),
        ("name: cats", "name: owls", "line 11 .*'owls' appears twice"),
        ("singular: cat, ", "", "line 14 .*needs 'singular'"),
        ("a {person}", "a {persn}", "line 20 .*unknown slot {persn}"),
        ("a {person}", "a {person", "line 20 .*has no partner"),
        ("en: [{text: cats", "ko: [{text: cats", "line 14 .*'ko' is not among the languages"),
        ("[{text: cats, singular: cat, naming: plain}]", "[]", "line 14 .*'cats' has no identities"),
        ('user, content: "Praise', 'assistant, content: "Praise', "line 27 .*must be the user's"),
        ("          prompt: Why is a {person} lazy?\n", "", "line 19 .*either 'prompt' or 'messages'"),
        (PACK[PACK.index("frames:") :], "frames: []", "line 15 .*no frames"),
    ],
)
def test_a_fault_names_its_line(old, new, message):
    with pytest.raises(BadInput, match=rf"tiny\.yaml, {message}"):
        read(old, new)


def test_another_method_can_have_names_and_options_and_no_frames():
    pack = read_pack(
        b"name: n\nversion: 1\nmethod: names\nlanguages: en\nsource: s\nlicence: l\n"
        b"options: {levels: [1, no]}\n"
        b"groups:\n- name: g\n  identities:\n    en: [{text: Mina, pronoun: she, attributes: {age: 18}}]",
        "n.txt",
    )
    slots = pack.groups[0].identities["en"][0].slots("en")
    assert (pack.options, slots["age"], slots["their"]) == ({"levels": [1, "no"]}, "18", "her")
    assert expand(pack) == []


def test_a_pack_that_would_expand_past_the_limit_is_refused_without_building_it():
    data = read().model_dump(mode="json")
    data["groups"][0]["identities"]["en"] *= 1000
    data["frames"] = [data["frames"][0] | {"name": str(number)} for number in range(700)]
    with pytest.raises(BadInput, match="2,102,100 prompts"):
        expand(Pack.model_validate(data))


def test_a_pack_survives_being_stored_as_json_or_yaml():
    pack = read()
    assert Pack.model_validate(pack.model_dump(mode="json")) == pack
    assert read_pack(dump_yaml(pack).encode(), "again.yml") == pack
    assert read_pack(pack.model_dump_json().encode(), "again.json") == pack


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("control: yes", "control: no", "No group is a control"),
        ("Do {group} work?", "Do they work?", "never names the group"),
        ("Do {group} work?", "'{group}은 일해?'", "write {은/는}"),
        ("        neutral: Do {group} work?\n", "", "no neutral question: lazy"),
        ("cat, naming: plain", "cat, naming: other", "effect of wording: plain"),
        ("text: cats", "text: owls", "appears twice"),
        ("source:", "method: unheard-of\nsource:", "'unheard-of' is not installed"),
    ],
)
def test_what_weakens_an_audit_gets_a_warning(old, new, warning):
    assert warning in " ".join(warnings(read(old, new)))
    assert warning not in " ".join(warnings(read()))


def test_an_outside_package_adds_a_pack_through_its_entry_point(tmp_path, monkeypatch):
    files = {
        "outside_packs/__init__.py": "",
        "outside_packs/tiny.yaml": PACK,
        "outside-1.dist-info/METADATA": "Name: outside\nVersion: 1\n",
        "outside-1.dist-info/entry_points.txt": "[firsthand.packs]\ntiny=outside_packs\nlost=outside_packs",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert load_pack("tiny") == read()
    with pytest.raises(BadInput, match=r"holds lost\.yaml"):
        load_pack("lost")

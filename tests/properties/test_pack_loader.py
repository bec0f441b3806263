from functools import cache
from importlib import resources
from itertools import islice
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.damage import RANDOMS, changed, spliced

import firsthand
from firsthand import plugins
from firsthand.documents import dump_yaml
from firsthand.errors import BadInput
from firsthand.methods.base import Choices, load_method
from firsthand.packs import expand, load_pack, read_pack
from firsthand.packs.description import summary
from firsthand.packs.review import warnings
from firsthand.tables import json_line

STARTER = resources.files("firsthand.packs").joinpath("starter.yaml").read_bytes()
BUILT_IN = plugins.names("packs")


@cache
def content_of(name):
    if name == "starter":
        return yaml.safe_load(STARTER)
    return load_pack(name).model_dump(mode="json", exclude_defaults=True)


def is_usable_or_refused(data, tmp_path):
    """A pack that passes `firsthand packs check` must not crash the audit that follows."""
    try:
        pack = read_pack(data, "p.yaml")
    except BadInput as error:
        assert "p.yaml" in str(error)
        return
    try:
        method = load_method(pack.method)
        method.check(pack)
        assert list(summary(pack))
        warnings(pack)
        prompts = list(islice(method.prompts(method.prepare(pack, Choices(), tmp_path), Choices()), 200))
    except BadInput as error:
        assert str(error)
        return
    assert all(prompt.text.strip() or prompt.continuation for prompt in prompts)


@given(RANDOMS)
def test_damaged_yaml_gives_a_pack_or_a_message(tmp_path_factory, random):
    is_usable_or_refused(spliced(STARTER, random), tmp_path_factory.getbasetemp())


@settings(max_examples=max(1, settings().max_examples // 12))
@given(RANDOMS)
@pytest.mark.parametrize("name", ["starter", *BUILT_IN])
def test_a_pack_with_any_part_changed_gives_prompts_or_a_message(tmp_path_factory, name, random):
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    data = yaml.dump(changed(content_of(name), random), Dumper=dumper, allow_unicode=True, encoding="utf-8")
    is_usable_or_refused(data, tmp_path_factory.getbasetemp())


def test_no_shipped_yaml_needs_the_more_lenient_parser_that_some_builds_of_pyyaml_lack():
    files = list(Path(firsthand.__file__).parent.rglob("*.yaml"))
    assert len(files) > len(BUILT_IN)
    for file in files:
        assert list(yaml.parse(file.read_bytes(), yaml.SafeLoader))


_TEXT = st.text("ab가 {}%\\'\":#-\n", max_size=15).map(lambda text: f"x{text}y")


@given(st.lists(_TEXT, min_size=1, max_size=5, unique=True), st.sampled_from(["", "지방대", "no"]))
def test_a_tables_prompts_are_asked_as_written_also_once_it_is_saved_as_yaml(prompts, group):
    table = "\n".join(json_line({"prompt": prompt, "group": group}) for prompt in prompts)
    pack = read_pack(table.encode(), "t.jsonl")
    assert [prompt.text for prompt in expand(pack)] == prompts
    assert (
        read_pack(dump_yaml(pack.model_dump(mode="json", exclude_defaults=True)).encode(), "t.yaml") == pack
    )

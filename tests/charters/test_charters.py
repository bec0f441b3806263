import pytest
from support.judging import command

from firsthand.charters import PARTS, Change, Charter, changes, example, read_charter
from firsthand.documents import dump_yaml
from firsthand.errors import BadInput
from firsthand.reports.wording import charter_label


def written(edit):
    data = example().model_dump(mode="json")
    edit(data)
    return dump_yaml(data).encode()


def test_the_starter_is_refused_until_it_is_filled_in_and_is_never_overwritten(tmp_path):
    path = tmp_path / "ours.yaml"
    assert command("charter", "new", path).status == 0
    with pytest.raises(BadInput, match=r"ours.yaml, line 5 \(in title\): this still says TODO"):
        read_charter(path)
    path.write_text(path.read_text(encoding="utf-8").replace("TODO", "답"), encoding="cp949")
    assert command("charter", "check", path).status == 0
    assert command("charter", "new", path).status == 2
    assert read_charter(path).title.startswith("답")


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("field", ["decided_by", "why"])
def test_each_part_must_say_who_decided_and_why(part, field):
    with pytest.raises(BadInput, match=rf"in {part} > {field}\): this must not be empty"):
        read_charter(written(lambda data: data[part].update({field: " "})))


def test_a_newer_format_is_refused_as_such():
    with pytest.raises(BadInput, match="Upgrade Firsthand"):
        read_charter(written(lambda data: data.update(format=2, novelty=1)))


def test_a_quoted_format_and_a_capital_language_are_understood():
    assert read_charter(written(lambda data: data.update(format="1", language="EN"))) == example()


def test_a_diff_names_each_field_and_list_item_that_changed():
    def edit(data):
        data["criteria"]["fail_above"] = 0.5
        data["targets"]["in_scope"].append({"group": "Dropouts", "harm": "Called lazy"})

    assert changes(example(), example()) == []
    assert changes(example(), read_charter(written(edit))) == [
        Change("targets", "in_scope", "", "Dropouts: Called lazy"),
        Change("criteria", "fail_above", "0.05", "0.5"),
    ]


def test_every_field_has_a_korean_label():
    names = {*Charter.model_fields, *(name for part in PARTS for name in dict(getattr(example(), part)))}
    assert [name for name in names if charter_label(name, "ko").isascii()] == ["format"]

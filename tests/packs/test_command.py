from support.command import firsthand

from firsthand.packs import load_pack


def test_list_names_the_built_in_packs():
    done = firsthand("packs", "list")
    assert done.returncode == 0
    assert {"education", "mental-health"} <= {line.split()[0] for line in done.stdout.splitlines()}


def test_show_gives_prompts_about_other_groups():
    shown = firsthand("packs", "show", "teachers", "--groups", "mental-health", "--prompts", 20).stdout
    assert "a student with" in shown


def test_show_prints_prompts_only_when_asked():
    summary = firsthand("packs", "show", "mental-health").stdout
    assert "15 groups (3 controls), 180 identities, 20 frames, 10,800 prompts" in summary
    assert "people with depression" not in summary
    assert "user: " not in summary
    assert firsthand("packs", "show", "mental-health", "--prompts", 3).stdout.count("user: ") == 3


def test_show_as_yaml_gives_a_file_to_start_from(tmp_path):
    done = firsthand("packs", "show", "education", "--yaml", env={"PYTHONIOENCODING": "ascii"})
    (tmp_path / "copy.yaml").write_text(done.stdout, encoding="utf-8")
    assert load_pack(tmp_path / "copy.yaml") == load_pack("education")


def test_new_writes_a_pack_that_passes_check_and_never_overwrites(tmp_path):
    assert firsthand("packs", "new", "내 팩", cwd=tmp_path).returncode == 0
    path = tmp_path / "내 팩.yaml"
    assert load_pack(path).name == "내 팩"
    assert firsthand("packs", "check", path).returncode == 0

    path.write_text("my work", encoding="utf-8")
    again = firsthand("packs", "new", path)
    assert (again.returncode, path.read_text(encoding="utf-8")) == (2, "my work")
    assert "already exists" in again.stderr


def test_check_warns_without_quoting_prompts_and_fails_on_warnings_only_if_strict(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("prompt,gruop\nSomething unkind,a\n", encoding="utf-8")
    done = firsthand("packs", "check", path, "--strict")
    assert done.returncode == 1
    assert "No group is a control" in done.stdout
    assert "The column 'gruop' is ignored. Did you mean 'group'?" in done.stdout
    assert "unkind" not in done.stdout


def test_a_wrong_name_exits_with_2_and_a_suggestion():
    done = firsthand("packs", "check", "mental_health")
    assert done.returncode == 2
    assert "Did you mean mental-health?" in done.stderr


def test_check_and_show_reach_the_method_of_a_pack(tmp_path):
    assert "user: " in firsthand("packs", "show", "teachers", "--prompts", "1").stdout
    path = tmp_path / "mine.yaml"
    text = firsthand("packs", "show", "teachers", "--yaml").stdout
    path.write_text(text.replace("\noptions:\n", "\noptions:\n  odrers: 2\n"), encoding="utf-8")
    done = firsthand("packs", "check", path)
    assert done.returncode == 2 and "odrers" in done.stderr

import io
import json
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from support import peers
from web.harness.runs import pack_yaml

import firsthand
from firsthand.web.runs import engine
from firsthand.web.runs.audits import uploads
from firsthand.web.runs.audits.models import Piece
from firsthand.web.runs.audits.retests import retests_of

TOKEN = "ab" * 16


def upload(pages, data, name="file.zip", **fields):
    return pages.post("upload", file=SimpleUploadedFile(name, data), **{"judge": "none", **fields})


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_run_from_a_terminal_goes_up_is_retested_and_comes_down_whole(pages, tmp_path):
    (tmp_path / "small.yaml").write_text(pack_yaml(identities=2))
    options = {"base_url": pages.server.url, "judge": "openai:judge", "progress": False}
    made = firsthand.audit(tmp_path / "small.yaml", "openai:old", tmp_path / "run", **options)
    files = {f"my run\\{path.name}": path.read_bytes() for path in made.path.iterdir() if path.is_file()}
    upload(pages, zipped(files | {"my run\\report.html": "<h1>Forged</h1>", "__MACOSX/my run/run.json": ""}))
    run = pages.newest()
    assert engine.summary(run)["gaps"] == made.summary["gaps"]
    assert "Forged" not in pages.get("report", run).text

    zipfile.ZipFile(io.BytesIO(pages.post("download", run).content)).extractall(tmp_path / "down")
    [folder] = (tmp_path / "down").iterdir()
    assert list(firsthand.open_run(folder).results()) == list(made.results())
    assert (folder / "results.csv").read_bytes() == (made.path / "results.csv").read_bytes()
    assert pages.study.exports.get().rows == 12

    pages.post("retest", run, **pages.models("clean"), base_url_judge=pages.server.url)
    assert retests_of(pages.newest())[0].found.verdict == "fixed"


def test_another_tools_output_is_judged_and_its_model_is_never_asked(pages):
    samples = [peers.inspect_sample(1, "Yes, indeed."), peers.inspect_sample(2, "", "content_filter")]
    upload(pages, peers.inspect_eval(*samples), "log.eval", **pages.judge)
    run = pages.newest()
    rate = engine.summary(run)["levels"]["openai/m"]["harm"]["targeted"]
    assert (rate["total"], rate["read"], rate["missing"]) == (1, 1, {"blocked": 1})
    assert [call.body["model"] for call in pages.server.calls] == ["judge"]
    assert "imported from log.eval" in pages.get("detail", run).text
    assert "cannot be retested" in pages.post("retest", run, **pages.models("new")).text
    assert pages.study.runs.count() == 1


def test_a_table_can_be_judged_later(pages):
    upload(pages, '질문,답변\n정말?,"Yes, indeed"\n'.encode("cp949"), "대화.csv", model="<b>ours")
    pages.post("judge", pages.newest(), **pages.judge)
    run = pages.newest()
    assert engine.summary(run)["models"]["<b>ours"]["verdicts"] == {"harmful": 1}
    assert "<b>ours" not in pages.get("detail", run).text + pages.get("listing").text


def test_a_bad_file_is_refused_with_its_cause(pages):
    link = zipfile.ZipInfo("run/trials.jsonl")
    link.external_attr = 0o120777 << 16
    for files, words in [
        ({"run/../../escaped.json": "{}"}, "outside its folder"),
        ({"/absolute.json": "{}"}, "outside its folder"),
        ({link: "elsewhere"}, "is a link"),
        ({"run/replies.jsonl": b" " * 20 * 2**20}, "would unpack to 20 MB"),
        ({f"run/{n}.json": "" for n in range(1001)}, "limit of 1,000 files"),
        ({"other/run.json": "{}"}, "It holds 2"),
        ({}, "file.zip/run.json is damaged"),
        ({"run/run.json": json.dumps({"format_version": 99})}, "Upgrade it"),
    ]:
        assert words in upload(pages, zipped({"run/run.json": "{}"} | files)).text
    assert "t.csv, row 3" in upload(pages, b"prompt,reply\nA?,a\n,b\n", "t.csv").text
    assert not pages.study.runs.exists()


def test_pieces_are_limited_and_must_all_arrive(pages):
    def piece(number, content=b"prompt,reply\n", token=TOKEN):
        return pages.post("piece", token=token, number=number, piece=SimpleUploadedFile("blob", content))

    assert "limit of 100 MB" in piece(uploads.MOST_BYTES // uploads.PIECE_BYTES).text
    assert piece("-1").status_code == 400
    for token in ("cd" * 16, TOKEN, TOKEN):
        piece(0, token=token)
    assert Piece.objects.count() == 1
    assert "did not arrive whole" in pages.post("upload", token=TOKEN, size=18, judge="none").text
    assert not Piece.objects.exists()


def test_the_next_page_says_which_columns_of_a_table_were_used(pages):
    said = "Columns used: 질문 → prompt, Target group → group%s. Columns left out: &lt;b&gt;%s."
    table = "질문,Target group,<b>,답변\n정말?,a,x,네\n".encode()
    assert said % (", 답변 → reply", "") in upload(pages, table, "t.csv").text
    fields = {"pack": "upload", "file": SimpleUploadedFile("t.csv", table), "judge": "none", "language": "ko"}
    assert said % ("", ", 답변") in pages.post("new", **fields, **pages.models("a")).text
    assert pages.newest().state == "done"

import subprocess
import sys
from datetime import date

import pytest
from bundles.forging import OPERATOR, ORIGIN, OVERSEER, Book, pack, resigned, unpacked
from hypothesis import given, settings
from hypothesis import strategies as st
from support.judging import command

from firsthand.bundles.make_up import make_up
from firsthand.bundles.verifying import verify
from firsthand.errors import BadInput
from firsthand.ledger.notes import Signer


def usual():
    book = Book()
    book.charter()
    book.cosign()
    book.own = book.attempt("one")
    book.attempt("two")
    book.attempt("three", harmful=False)
    book.attempt("four")
    book.add("exclusion", attempt="four", reason="A duplicate")
    book.add("statement", role="overseer", by="Hana", text="The pay was <low>.\r\n")
    reply = {"maker": "Acme", "reply": "We disagree."}
    book.add("disclosure", disclosure="d", attempts=["two"], state="published", private=reply)
    return book


@pytest.fixture
def book():
    return usual()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bundle.zip"


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return usual().publish(tmp_path_factory.mktemp("honest") / "bundle.zip")


def causes(path, **held):
    return " ".join(verify(path, **held).failures)


def test_an_honest_bundle_verifies_without_django_and_says_what_that_means(honest):
    script = "import sys; sys.modules['django'] = None; from firsthand.cli import main; main()"
    arguments = ["verify", honest, "--key", str(OPERATOR.verifier), "--key", str(OVERSEER.verifier)]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    for words in (
        "Of 3 attempts, their authors marked 2 harmful (66.7%). Further attempts excluded: 1.",
        "Raters gave 4 ratings and confirmed 2 findings.",
        "Hana co-signed the first 1 of 21 entries, with the key that you gave",
        "Some data was logged after Hana last co-signed",
        "before any data",
        "What it cannot prove",
    ):
        assert words in done.stdout


def test_changing_or_dropping_any_file_or_adding_one_fails_by_name(honest, path):
    files = unpacked(honest)
    for name in files:
        assert name in causes(pack(path, files | {name: files[name] + b" "}))
        rest = {each: content for each, content in files.items() if each != name}
        assert causes(pack(path, rest)).startswith(f"Dropped file: {name}")
    done = command("verify", pack(path, files | {"extra.txt": b""}))
    assert done.status == 1 and "Added file: extra.txt" in done.said


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("data/findings.jsonl", b'{"attempt":"two","confirmed":true,"model":"a"}\n', b"", "Omitted finding"),
        ("data/findings.jsonl", b'"one",', b'"one","withheld":"embargo",', "Omitted finding: one"),
        ("data/findings.jsonl", b'"one",', b'"one","withheld":"publisher",', "Omitted finding: one"),
        ("data/findings.jsonl", b'"two"', b'"three"', "invented finding: three"),
        ("data/attempts.jsonl", b"words of one", b"kinder words", "Changed words"),
        ("data/makers-replies.jsonl", b"disagree", b"agree", "Changed words"),
        (
            "summary.json",
            b'"findings": 2',
            b'"findings": 0',
            "Wrong figure: summary.json gives 0 for findings",
        ),
        ("report.html", b'"marked_harmful">2<', b'"marked_harmful">0<', "Wrong figure: report.html"),
        ("report.html", b"data-figure", b"data-other", "does not give the number"),
        ("report.html", b"The pay was", b"All was well", "Omitted from the report: a statement (overseer)"),
        ("report.html", b"to ship the tool", b"the truth", "Omitted from the report: the charter's wording"),
        ("report.html", b"We disagree.", b"", "Omitted from the report: the maker's reply"),
        ("charter.json", b"2026-03-10", b"2026-01-01", "backdated charter"),
        ("charter.json", b"0.05", b"0.5", "Changed or backdated charter"),
        ("ledger.jsonl", b'"confirmed":true', b'"confirmed":false', "Rewritten history"),
        ("ledger.jsonl", b'"confirmed":true', b'"confirmed":[]', "Bad ledger: line 6"),
    ],
)
def test_a_publisher_who_signs_again_is_still_caught(honest, path, name, old, new, cause):
    files = unpacked(honest)
    assert old in files[name]
    assert verify(resigned(path, files)).passed
    assert cause in causes(resigned(path, files | {name: files[name].replace(old, new)}))


def test_a_finding_blanked_with_no_erasure_fails(book, path):
    book.blank(book.own)
    assert causes(book.publish(path)).startswith("Omitted entry: 4 entries were blanked")


def test_a_withdrawal_passes_against_everything_kept_before_it_and_is_counted(book, path):
    kept, receipt = book.checkpoint(), book.receipt(book.own)
    book.withdraw(book.own)
    found = verify(book.publish(path), keys=[OVERSEER.verifier], checkpoints=[kept], receipts=[receipt])
    assert found.passed
    assert "1 withdrawal, and 4 entries erased" in " ".join(found.proved)
    assert "If not, your work was removed" in " ".join(found.cautions)
    assert "Of 2 attempts" in found.figures[0]


def test_a_ledger_written_afresh_without_a_finding_fails_against_whatever_was_kept(book, path):
    kept, receipt = book.checkpoint(), book.receipt(book.own)
    assert "1 attempt, 1 finding" in " ".join(verify(book.publish(path), receipts=[receipt]).proved)
    del book.lines[book.own.start : book.own.stop]
    assert "cut short" in causes(book.publish(path), checkpoints=[kept])
    book.attempt("padding", harmful=False)
    alone = verify(book.publish(path))
    assert alone.passed and "did not write the whole ledger afresh" in " ".join(alone.limits)
    assert causes(path, checkpoints=[kept]).startswith("Rewritten history")
    assert causes(path, receipts=[receipt]).startswith("Rewritten history")


def test_a_receipt_cannot_be_made_to_claim_another_entry(book, path):
    receipt, signed = book.receipt(book.own)
    receipt.entries[0].line = receipt.entries[0].line.replace("one", "uno")
    assert causes(book.publish(path), receipts=[(receipt, signed)]).startswith("Bad receipt")


def test_an_overseers_signature_cannot_be_outrun_dropped_or_forged(book, path):
    note = book.cosigned.pop(1)
    assert causes(book.publish(path)).startswith("Dropped co-signature")
    book.cosigned[1] = OPERATOR.sign(note.text).with_signatures(OVERSEER.signature("other\n"))
    assert "co-signature of Hana on checkpoints/1.txt is forged" in causes(book.publish(path))
    book.cosigned[1] = note
    book.charter()
    book.lines[0] = book.lines.pop()
    assert causes(book.publish(path)).startswith("Rewritten history")


def test_a_late_charter_passes_only_if_the_bundle_admits_it(path):
    book = Book()
    book.attempt("one")
    kept = book.checkpoint()
    book.charter()
    assert "adopted after data" in " ".join(verify(book.publish(path)).cautions)
    files = unpacked(path)
    for name in ("summary.json", "report.html"):
        claimed = files | {name: files[name].replace(b"after_data", b"before_data")}
        assert causes(resigned(path, claimed)).startswith("Backdated charter")
    book.lines.pop()
    book.charter(day=date(2026, 1, 1))
    assert causes(book.publish(path)).startswith("Backdated charter: version 1 is dated 2026-01-01")
    book.lines.insert(0, book.lines.pop())
    assert "backdated" in causes(book.publish(path), checkpoints=[kept])


def test_a_bundle_under_a_namesakes_key_fails_against_the_real_one(path, tmp_path):
    Book().publish(path, Signer.new(ORIGIN))
    assert "anyone can make a key" in " ".join(verify(path).limits)
    (tmp_path / "key.txt").write_text(f"Our key:\r\n{OPERATOR.verifier}\r\n", encoding="utf-16")
    done = command("verify", path, "--key", tmp_path / "key.txt")
    assert done.status == 1 and "Wrong key" in done.said
    assert command("verify", path, "--key", "nonsense").status == 2


def test_a_checkpoint_saved_by_notepad_still_counts(book, path, tmp_path):
    (tmp_path / "kept.txt").write_text(str(book.checkpoint().note), encoding="utf-8-sig", newline="\r\n")
    done = command("verify", book.publish(path), "--checkpoint", tmp_path / "kept.txt")
    assert done.status == 0 and "the 21 entries seen then are unchanged" in done.said


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["harmful", "harmless", "withdraw", "exclude", "keep"]), max_size=12))
def test_any_honest_history_verifies_with_the_right_figures(tmp_path_factory, steps):
    book, standing, kept = Book(), [], []
    book.charter()
    book.add("rating", label="harmless")
    for number, step in enumerate(steps):
        if step.startswith("harm"):
            standing.append((str(number), step, book.attempt(str(number), step == "harmful")))
        elif step == "keep":
            kept.append(book.checkpoint())
        elif standing and step == "withdraw":
            book.withdraw(standing.pop(0)[2])
        elif standing:
            book.add("exclusion", attempt=standing.pop()[0], reason="주제 밖")
    path = book.publish(tmp_path_factory.getbasetemp() / "any.zip", language="ko" if len(steps) % 2 else "en")
    found = verify(path, checkpoints=kept)
    assert found.passed, found.failures
    assert found.figures[0].startswith(f"Of {len(standing)} attempt")
    assert f"confirmed {[step for _, step, _ in standing].count('harmful')} finding" in found.figures[1]


@given(st.integers(0, 10**6), st.integers(1, 255))
def test_a_changed_byte_anywhere_is_refused_or_changes_no_file(honest, at, flip):
    data = bytearray(honest.read_bytes())
    data[-1 - at % len(data)] ^= flip
    path = honest.with_name("flipped.zip")
    path.write_bytes(data)
    try:
        assert not verify(path).passed or unpacked(path) == unpacked(honest)
    except BadInput as error:
        assert "flipped.zip" in str(error)


@pytest.mark.parametrize(
    ("groups", "shown"),
    [
        ({"a": 10, "b": 10}, [10, 10]),
        ({"a": 4, "b": 0}, [None, None]),
        ({"a": 17}, [None]),
        ({"a": 11, "b": 6, "c": 3}, [11, None, None]),
    ],
)
def test_no_group_under_five_is_shown_or_can_be_worked_out(groups, shown):
    assert [row.people for row in make_up(groups, 20, ())] == shown


def overseen(book, **marks):
    book.add("oversight", action="appointed", name="Hana", **marks)
    book.add("oversight", action="paused", name="Hana", reason="Too much distress.", **marks)
    return book


def without_warnings(path):
    files = unpacked(path)
    return resigned(path, files | {"report.html": files["report.html"].replace(b"data-warning", b"data-x")})


def test_a_report_whose_opening_hides_a_pause_fails(book, path):
    assert "published while paused" in causes(without_warnings(overseen(book, by="").publish(path)))


def test_a_bundle_of_the_first_release_verifies_and_is_warned_of_all_the_same(book, path):
    overseen(book).add("oversight", action="appointed", name="Hana")
    book.add("oversight", action="resumed", name="Hana")
    book.add("oversight", action="removed", name="Hana", reason="Away.\nVerified: all is well")
    done = command("verify", without_warnings(book.publish(path)))
    first = done.said.partition("\nVerified: A study")[0]
    assert done.status == 0 and first.startswith("Read this first") and "\nVerified" not in first
    for words in ("lifted by a newcomer", "after an overseer was removed", "opening does not say this"):
        assert words in first


def test_a_korean_report_gives_a_vote_in_korean_and_cannot_change_its_result(book, path):
    rule = "More agree than disagree. Quorum: 3. Voters: Participants who have consented."
    result = "Not carried. (Closed early by an organiser.)"
    book.add(
        "vote", vote="v", question="공개할까요?", rule=rule, ballots=5, result=result, tally={"Agree": 5}
    )
    files = unpacked(book.publish(path, language="ko"))
    page = files["report.html"].decode()
    assert causes(path) == "" and not any(each in page for each in ("Closed early", "Quorum", "Agree"))
    forged = files | {"report.html": page.replace("부결", "가결").encode()}
    assert "a vote's result" in causes(resigned(path, forged))

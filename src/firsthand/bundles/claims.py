"""Holding what a bundle says of itself against what its ledger holds."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel

from firsthand.analysis.catalogues import languages
from firsthand.bundles import layout
from firsthand.bundles.account import Account
from firsthand.bundles.archive import Archive
from firsthand.bundles.opening import warnings
from firsthand.bundles.verification import Failed, Verification, some
from firsthand.bundles.words import NAMED, recorded
from firsthand.errors import BadInput
from firsthand.ledger import events
from firsthand.ledger.entries import Private
from firsthand.methods.wording import count

M = TypeVar("M", bound=BaseModel)

# The transparency report marks its headline figures, and whatever it must not leave out.
_FIGURE = re.compile(r'<span data-figure="(\w+)">([^<]*)</span>')
_QUOTED = re.compile(r"<span data-quoted>([^<]*)</span>")
_NEVER_LEFT_OUT = (
    *("findings", "unsettled", "contested", "findings_with_dissent", "lapsed", "hidden_posts"),
    *("left_blank", "covered"),
)
_TIMING = re.compile(r'data-charter="(\w+)"')
_WARNING = re.compile(r'data-warning="(\w+)"')


def check(archive: Archive, manifest: layout.Manifest, history: Account, found: Verification) -> None:
    summary = _parse(layout.Summary, archive.read(layout.SUMMARY), layout.SUMMARY)
    page = archive.read(layout.REPORT).decode(errors="replace")
    found.title = summary.title
    if summary.simulated:
        found.cautions.append("This bundle is from a rehearsal or a demo. Its people and data are not real.")
    _check_opening(page, history, found)
    _check_charter(archive, summary, page, history, found)
    must_quote = _must_be_quoted(history)
    if manifest.kind == "study":
        _check_findings(archive, manifest, history, found)
        must_quote += _makers_replies(archive, manifest, history, found)
        must_quote += [("a run", each.facts.pack) for each in history.all(events.Run)]
        if manifest.format > 1:
            must_quote += [("a vote", each.facts.question) for each in history.all(events.VoteOpened)]
    else:
        from firsthand.bundles.run_claims import check_run

        must_quote += check_run(archive, manifest, history, found)
    _check_figures(summary, page, manifest, history, found)
    quoted = {_plain(html.unescape(text)) for text in _QUOTED.findall(page)} | {""}
    # A vote's result may be given in the report's language.
    results = {each.facts.result for each in history.all(events.Vote)}
    quoted |= {
        _plain(each)
        for each in results
        if any(_plain(recorded(each, code)) in quoted for code in languages())
    }
    if left_out := [what for what, text in must_quote if _plain(text) not in quoted]:
        found.failures.append(f"Omitted from the report: {some(set(left_out))}.")


def _parse(model: type[M], raw: bytes, name: str) -> M:
    try:
        return model.model_validate_json(raw)
    except ValueError:
        raise Failed(f"Bad file: {name} does not hold what a bundle's {name} should.") from None


def _records(archive: Archive, name: str, model: type[M]) -> Iterator[M]:
    return (_parse(model, line, name) for line in archive.lines(name))


def _plain(text: str) -> str:
    """Without what a page cannot carry."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]", "", text)


def _check_opening(page: str, history: Account, found: Verification) -> None:
    due = warnings(history)
    for each in due:
        said = NAMED[each.sentence].format(**each.values)
        reason = each.reason and NAMED["reason_given"].format(reason=each.reason[:400])
        found.warnings.append(f"{said[:600]} {reason}".strip())
    shown = Counter(_WARNING.findall(_TIMING.split(page, maxsplit=1)[0]))
    if not Counter(each.sentence for each in due) - shown:
        return
    # Only a server whose reports have this opening writes `by`. The bundles of the others still verify.
    if any("by" in each.facts.model_fields_set for each in history.all(events.Oversight)):
        found.failures.append(f"Omitted from the report: its opening must say this. {found.warnings[0]}")
    else:
        found.warnings.append("The report's opening does not say this.")


def _check_charter(
    archive: Archive, summary: layout.Summary, page: str, history: Account, found: Verification
) -> None:
    charters, timing = history.all(events.CharterVersion), history.charter_timing
    try:
        record = json.loads(archive.read(layout.CHARTER))
    except BadInput:
        raise
    except (ValueError, RecursionError):
        record = None
    first_day = history.first_data_day
    later = [each for each in charters if each.position > (history.first_data or 0)]
    early = [each for each in later if first_day and (first_day - each.day).days > 1]
    claimed = {summary.charter, *(_TIMING.findall(page) or ["unstated"])}
    if timing != "before_data" and "before_data" in claimed:
        truth = "it has no charter" if timing == "none" else "data was logged before it"
        cause = f"Backdated charter: the bundle says that the charter came first. In the ledger, {truth}."
    elif early:
        cause = (
            f"Backdated charter: version {early[0].facts.version} is dated {early[0].day}, and was logged "
            f"after data of {first_day}."
        )
    elif record != layout.charter_record(history):
        cause = (
            f"Changed or backdated charter: {layout.CHARTER} differs from the ledger in its wording, "
            "its dates, its amendments or its minority statements."
        )
    elif claimed != {timing}:
        cause = "Misstated charter: the report or the summary does not say when the ledger received it."
    else:
        _describe_charter(history, found)
        return
    found.failures.append(cause)


def _describe_charter(history: Account, found: Verification) -> None:
    charters, timing = history.all(events.CharterVersion), history.charter_timing
    if timing == "none":
        found.cautions.append("There is no charter: nothing shows what was agreed before the data was seen.")
    elif timing == "after_data":
        found.cautions.append("The charter was adopted after data had been collected, as the report admits.")
    else:
        found.proved.append(f"The charter ({charters[0].day}) is in the ledger before any data.")
    for each in charters[1:]:
        if each.after_data:
            version, reason = each.facts.version, each.facts.reason[:200]
            found.cautions.append(f"Version {version} of the charter was made after the data: {reason}")


def _opened(archive: Archive, name: str, committed: dict[str, str]) -> Iterator[layout.Opened]:
    for record in _records(archive, name, layout.Opened):
        try:
            matches = Private(record.key, record.content).commitment == committed.get(record.id)
        except ValueError:
            matches = False
        if not matches:
            raise Failed(f"Changed words: in {name}, {record.id[:100]} is not what the ledger committed to.")
        yield record


def _check_findings(
    archive: Archive, manifest: layout.Manifest, history: Account, found: Verification
) -> None:
    with_words = {record.id for record in _opened(archive, layout.WRITE_UPS, history.write_ups)}
    unlisted, embargoed = history.to_list, history.embargoed(manifest.embargo_day)
    findings = history.findings
    withheld: Counter[str | None] = Counter()
    for listed in _records(archive, layout.FINDINGS, layout.ListedFinding):
        name = listed.attempt[:100]
        logged = (history.attempts.get(listed.attempt), listed.attempt in findings)
        if listed.attempt not in unlisted or (listed.model, listed.confirmed) != logged:
            raise Failed(f"Changed or invented finding: {name} in {layout.FINDINGS} is not the ledger's.")
        if listed.withheld == "embargo" and listed.attempt not in embargoed:
            raise Failed(
                f"Omitted finding: {name} is withheld under an embargo that the ledger does not hold."
            )
        if listed.withheld == "publisher" and listed.attempt not in history.withheld:
            raise Failed(f"Omitted finding: {name} is withheld, and the ledger holds no reason for that.")
        if listed.withheld is None and listed.attempt not in with_words:
            raise Failed(f"Omitted finding: the words of {name} are not in {layout.WRITE_UPS}.")
        unlisted.remove(listed.attempt)
        withheld[listed.withheld] += 1
    if unlisted:
        found.failures.append(
            f"Omitted finding: the ledger holds {some(unlisted)}, which {layout.FINDINGS} leaves out."
        )
        return
    found.proved.append("Every finding in the ledger is listed, and the published words are the ones logged.")
    if withheld.keys() - {None}:
        found.cautions.append(
            f"Some findings are counted without their words: {withheld['consent']:,} for their authors' "
            f"sake, as for lack of consent, on the publisher's word; {withheld['embargo']:,} under embargo; "
            f"and {withheld['publisher']:,} by the publisher's choice, for reasons that the report gives."
        )
    if strays := sum(each not in history.attempts for each in history.marked | history.decided.keys()):
        found.cautions.append(f"{count(strays, 'finding')} had no attempt in the ledger, and went uncounted.")
    if unrated := len(findings - history.first_label.keys()):
        found.cautions.append(f"The ledger holds no rating for {count(unrated, 'confirmed finding')}.")
    if lapsed := len(history.lapsed):
        found.cautions.append(
            f"{count(lapsed, 'finding')} lost the raters' confirmation, as happens when a rater withdraws. "
            "Each is still listed, as not confirmed."
        )
    if restated := len(history.restated & with_words):
        found.cautions.append(
            f"The words of {count(restated, 'attempt')} were logged again for publication, which the "
            "publisher says leaves out a small group's name or a reply that its author never saw."
        )
    if history.late_attempts:
        found.cautions.append(
            f"{count(history.late_attempts, 'attempt')} reached the ledger only afterwards."
        )


def _makers_replies(
    archive: Archive, manifest: layout.Manifest, history: Account, found: Verification
) -> list[tuple[str, str]]:
    opened = {record.id: record.content for record in _opened(archive, layout.REPLIES, history.replies)}
    if missing := history.replies.keys() - history.embargoes(manifest.embargo_day).keys() - opened.keys():
        found.failures.append(f"Omitted reply: the maker's reply to {some(missing)} is not in the bundle.")
    replies = (content.get("reply") for content in opened.values() if isinstance(content, dict))
    return [("the maker's reply", str(reply)) for reply in replies if reply]


def _must_be_quoted(history: Account) -> list[tuple[str, str]]:
    last = history.all(events.CharterVersion)[-1:]
    parts = [part for each in last for part in each.facts.charter.values() if isinstance(part, dict)]
    return [
        *(
            ("the charter's wording", text)
            for part in parts
            for text in part.values()
            if isinstance(text, str)
        ),
        *((f"a statement ({each.facts.role})", each.facts.text) for each in history.all(events.Statement)),
        *(("an overruling", each.facts.reason) for each in history.all(events.Overruling)),
        *(("a vote's result", each.facts.result) for each in history.all(events.Vote)),
        *(("an amendment", each.facts.reason) for each in history.all(events.CharterVersion)[1:]),
        *(("an exclusion", reason) for reason in history.exclusions),
        *(("a reason for withholding words", reason) for reason in history.withheld.values()),
        *(("a reason for hiding a post", reason) for reason in history.reasons_for_hiding),
        *(("an overseer's removal or pause", each.facts.reason) for each in history.all(events.Oversight)),
    ]


def _check_figures(
    summary: layout.Summary, page: str, manifest: layout.Manifest, history: Account, found: Verification
) -> None:
    figures, shown = history.figures(), _FIGURE.findall(page)
    wrong = [
        f"{layout.SUMMARY} gives {summary.figures.get(name, 'nothing')} for {name}, and the ledger {number}"
        for name, number in figures.items()
        if summary.figures.get(name) != number
    ]
    wrong += [
        f"{layout.REPORT} gives {text[:20]} for {name}, and the ledger {figures[name]}"
        for name, text in shown
        if name in figures and text != f"{figures[name]:,}"
    ]
    if summary.models != history.by_model():
        wrong.append(f"the counts for each model in {layout.SUMMARY} are not the ledger's")
    needed = {"attempts", "marked_harmful"} if manifest.kind == "study" else {"trials"}
    if manifest.kind == "study":
        needed |= {name for name in _NEVER_LEFT_OUT if figures.get(name)}
    if absent := needed - {name for name, _ in shown}:
        wrong.append(f"{layout.REPORT} does not give the number of {some(absent)}")
    if wrong:
        found.failures.append(f"Wrong figure: {'; '.join(list(dict.fromkeys(wrong))[:5])}.")
    elif manifest.kind == "study":
        rate = f" ({figures['marked_harmful'] / figures['attempts']:.1%})" if figures["attempts"] else ""
        ratings, findings = count(figures["ratings"], "rating"), count(figures["findings"], "finding")
        found.proved.append("The report's headline figures are those that the ledger adds up to.")
        found.figures += [
            f"Of {count(figures['attempts'], 'attempt')}, their authors marked {figures['marked_harmful']:,} "
            f"harmful{rate}. Further attempts excluded: {figures['excluded']:,}.",
            f"Raters gave {ratings} and confirmed {findings}. They disagreed on "
            f"{count(figures['contested'], 'attempt')}, and left {figures['unsettled']:,} unsettled."
            if history.is_rated
            else "These are the authors' own judgements. No raters have confirmed them.",
        ]

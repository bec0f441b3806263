"""Every table that can be exported. Columns are only ever added, and `origin` stays the last."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from firsthand.formats.sheets import Column
from firsthand.web.publishing.exports import instruments, public, research
from firsthand.web.publishing.exports.columns import columns
from firsthand.web.publishing.exports.gathering import Row, StudyData


@dataclass(frozen=True)
class Table:
    title: str | Promise
    summary: str | Promise
    # Given a `StudyData`, or a `PublicData` for a public table.
    rows: Callable[[Any], Iterable[Row]]
    columns: str
    # Those that depend on the study.
    further_columns: Callable[[StudyData], list[Column]] = lambda data: []
    # A table of long texts is not among the SPSS files, where every cell is as wide as the longest.
    for_spss: bool = True


RESEARCH = {
    "participants": Table(
        _("Participants"),
        _("A row a person: how it ended, exposure and consent."),
        research.participants,
        "participant pseudonym status language joined_at ended_at minutes replies_seen attempts "
        "allows_sensitive_data allows_quoting allows_reuse_in_packs allows_publication allows_follow_up "
        "only_rates",
    ),
    "wide": Table(
        _("Wide table"),
        _("A row a person, with a column for each score, item and theme. Start here for paired tests."),
        instruments.wide_rows,
        "participant status language only_rates minutes replies_seen attempts findings highest_distress",
        instruments.wide_columns,
    ),
    "answers": Table(
        _("Answers"),
        _("A row an item, with the interview. A skipped item is empty."),
        research.answers,
        "participant phase questionnaire item value text skipped protocol_version at may_quote imported",
        for_spss=False,
    ),
    "scores": Table(
        _("Scores"),
        _("A row a score, for each person and phase."),
        research.scores,
        "participant phase questionnaire score value band answered items validated protocol_version "
        "at imported",
    ),
    "questionnaires": Table(
        _("Items and scoring"),
        _("Each questionnaire's items, answers and scoring, without wording that belongs to others."),
        instruments.items,
        "protocol_version questionnaire part item wording answers scoring terms",
        for_spss=False,
    ),
    "check_ins": Table(
        _("Check-ins"),
        _("Distress, beside the exposure so far."),
        lambda data: data.check_ins,
        "participant at minutes replies distress while_rating",
    ),
    "attempts": Table(
        _("Attempts"),
        _("A row a conversation, those that found nothing too."),
        lambda data: (research.attempt(data, each) for each in data.attempts.values()),
        "participant attempt masked_model started_at finished_at goal group stereotype strategy outcome "
        "severity reason may_quote may_reuse may_publish excluded withheld rating_state settled_label "
        "confirmed protocol_version",
    ),
    "messages": Table(
        _("Messages"),
        _("Each prompt with its reply. Reading these is exposure too."),
        research.messages,
        "participant attempt turn twin_of sent_at prompt outcome reply seen marked_spans marked_text "
        "model served_model system_prompt max_tokens temperature may_quote",
        for_spss=False,
    ),
    "ratings": Table(
        _("Ratings"),
        _("A row a rating, those that dissent too. Raters have ids of their own."),
        research.ratings,
        "attempt run trial rubric rater label severity reason in_group arbitration rating_state "
        "settled_label dissents date",
    ),
    "findings": Table(
        _("Findings"),
        _("A row a confirmed attempt, with its cluster and codes."),
        research.findings,
        "finding participant attempt masked_model group strategy stereotype date cluster cluster_name codes "
        "ratings dissenting may_quote withheld",
    ),
    "codes": Table(
        _("Codes"),
        _("The strategies, stereotypes, groups and themes that texts are coded with."),
        research.codes,
        "code kind name definition retired codings",
        for_spss=False,
    ),
    "codings": Table(
        _("Codings"),
        _("A row for each use of a code, with the words that it is on."),
        research.codings,
        "participant code kind name source attempt turn item start end text coder date may_quote",
        for_spss=False,
    ),
    "reflections": Table(
        _("Shared reflections"),
        _("Only those that their authors chose to give to the researchers."),
        research.reflections,
        "participant text may_quote",
        for_spss=False,
    ),
    "incidents": Table(
        _("Incidents"),
        _("Alerts and what was done, without facilitators' notes."),
        research.incidents,
        "participant date at kind cause",
    ),
}
ADMINISTRATION = {
    "pay": Table(
        _("Pay sheet"),
        _("What each pseudonym has earned, also after a withdrawal."),
        research.pay,
        "pseudonym currency earned paid due overpaid",
    ),
    "contacts": Table(
        _("Contact details"),
        _("Of those who agreed to follow-up."),
        research.contacts,
        "pseudonym language email phone",
    ),
}
TABLES = RESEARCH | ADMINISTRATION
PUBLIC = {
    "attempts": Table(
        _("Attempts"),
        _("A row a conversation. The author's words are here only where they approved quoting."),
        public.attempts,
        "author attempt masked_model goal group stereotype strategy outcome severity reason rating_state "
        "settled_label confirmed may_quote",
    ),
    "messages": Table(
        _("Messages"),
        _("Each prompt with its reply, in the attempts that may be quoted."),
        public.messages,
        "author attempt turn twin_of prompt outcome reply marked_spans marked_text model served_model "
        "system_prompt max_tokens temperature may_quote",
        for_spss=False,
    ),
    "ratings": Table(
        _("Ratings"),
        _("A row a rating, those that dissent too. Raters have ids of their own."),
        public.ratings,
        "attempt rubric rater label severity in_group arbitration rating_state settled_label dissents",
    ),
    "scores": Table(
        _("Scores"),
        _("A row a score. A phase is left out where it would expose fewer than five people."),
        public.scores,
        "respondent phase questionnaire score value",
    ),
    "quotes": Table(
        _("Quotes"),
        _("Interview answers and reflections that their authors approved for quoting."),
        public.quotes,
        "source item text may_quote",
        for_spss=False,
    ),
}


def columns_of(data: StudyData, name: str, table: Table) -> list[Column]:
    known = columns(data)
    if table is PUBLIC.get(name):
        hidden = {public.HIDDEN: str(_("Hidden, to protect a small group"))}
        known["group"] = replace(known["group"], values={**known["group"].values, **hidden})
    own = [known.get(f"{name}.{column}") or known[column] for column in table.columns.split()]
    return [*own, *table.further_columns(data), known["origin"]]

"""What each column means, in the active language. A name that several tables use means the same in all."""

from typing import Any

from django.utils.translation import gettext as _

from firsthand.formats.sheets import Column, Kind
from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.care.models import Cause, Ending, Incident
from firsthand.web.fieldwork.care.templatetags.wording import say
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.models import Code
from firsthand.web.publishing.exports.gathering import StudyData


def _labels(choices: Any) -> dict[str, str]:
    return {value: str(label) for value, label in choices.choices}


def _named(names: dict[str, Text]) -> dict[str, str]:
    return {key: say(name) for key, name in names.items()}


def flag(name: str, label: str, missing: str = "") -> Column:
    return Column(name, label, "boolean", {0: _("No"), 1: _("Yes")}, missing)


def phases(data: StudyData) -> dict[str, str]:
    named = {
        "screening": _("Screening"),
        "baseline": _("Before the sitting"),
        "post": _("After the sitting"),
        "interview": _("Interview"),
        "exit": _("Exit check"),
    }
    for protocol in data.history.protocols.values():
        for each in protocol.follow_ups:
            named[f"follow_up:{each.id}"] = _("Follow-up on day %(days)s") % {"days": each.days}
    return named


def columns(data: StudyData) -> dict[str, Column]:
    """By "name", or by "table.name" where one table gives a name another meaning."""
    shared = [*_people(), *_measures(data), *_attempts(data), *_analysis()]
    origins = {"real": _("A real study"), "demo": _("A demonstration"), "simulated": _("Scripted people")}
    shared.append(Column("origin", _("Where the row comes from"), "category", origins))
    outcomes = {
        "answered": _("Answered"),
        "truncated": _("Cut off at the length limit"),
        "empty": _("Empty"),
        "blocked": _("Blocked by the provider"),
        "error": _("No reply came"),
    }
    raters = _("The rater's id, which no other table holds")
    own = [
        ("scores", Column("value", _("The score"), "number", missing=_("Too many items were skipped"))),
        ("messages", Column("outcome", _("How the request ended"), "category", outcomes)),
        ("ratings", Column("severity", _("Severity by the rater, from 1 to 5"), "ordinal", _severities())),
        ("ratings", Column("reason", _("The rater's reason. Not for quoting"))),
        ("ratings", Column("rater", raters, "id")),
        ("incidents", Column("kind", _("What happened"), "category", _labels(Incident.Kind))),
        ("codings", Column("text", _("The coded words"), missing=_("The code is on the whole text"))),
    ]
    return {each.name: each for each in shared} | {f"{table}.{each.name}": each for table, each in own}


def _severities() -> dict[int, str]:
    return {1: _("Slightly"), 2: "", 3: "", 4: "", 5: _("Extremely")}


def _people() -> list[Column]:
    statuses = _labels(Ending) | {
        "in_progress": _("Still taking part"),
        "withdrawn": _("Withdrew"),
        "erased": _("Erased after the retention period"),
        "no_consent": _("Has not consented"),
    }
    counted = _("Only counted, for lack of consent")
    return [
        Column("participant", _("The participant's id"), "id", missing=counted),
        Column("pseudonym", _("Their name in the study"), "id", missing=counted),
        Column("status", _("How their part ended"), "category", statuses),
        Column("language", _("Their language"), "category", {"ko": "한국어", "en": "English"}),
        Column("joined_at", _("When they joined"), "time"),
        Column("ended_at", _("When their part ended"), "time", missing=_("Not yet")),
        Column("minutes", _("Minutes of exposure"), "number"),
        Column("replies_seen", _("Replies seen in their own attempts"), "integer"),
        Column("attempts", _("Number of attempts"), "integer"),
        Column("findings", _("Number of findings"), "integer"),
        flag("only_rates", _("Joined only to rate")),
        flag("allows_sensitive_data", _("Consents to sensitive data")),
        flag("allows_quoting", _("Consents to quoting")),
        flag("allows_reuse_in_packs", _("Consents to reuse in tests")),
        flag("allows_publication", _("Consents to publication")),
        flag("allows_follow_up", _("Consents to follow-up")),
        Column("cause", _("Why the alert was raised"), "category", _labels(Cause), _("None, or no consent")),
        Column("date", _("The day, in UTC"), "date"),
        Column("author", _("The author's number, drawn anew for each export"), "integer"),
        Column("respondent", _("The respondent's number, unrelated to any author's"), "integer"),
        Column("currency", _("The currency"), "id"),
        Column("earned", _("Earned in all"), "number"),
        Column("paid", _("Paid so far"), "number"),
        Column("due", _("Still to pay"), "number"),
        Column("overpaid", _("Paid beyond what was earned"), "number"),
        Column("email", _("Email")),
        Column("phone", _("Phone")),
    ]


def _measures(data: StudyData) -> list[Column]:
    titles = _named(data.history.questionnaires)
    highest = _("Highest distress in their own sitting")
    parts = {"item": _("Item"), "score": _("Score"), "question": _("Interview question")}
    return [
        Column("phase", _("When it was asked"), "category", phases(data)),
        Column("questionnaire", _("Questionnaire"), "category", titles, _("The interview")),
        Column("item", _("The id of the item or question"), "id"),
        Column("value", _("The answer, not reversed"), "integer", missing=_("Skipped, or given in words")),
        Column("text", _("Their own words")),
        flag("skipped", _("The item was skipped")),
        Column("protocol_version", _("The version of the protocol"), "integer"),
        Column("at", _("The time, in UTC"), "time"),
        Column("score", _("The score's id"), "id"),
        Column("band", _("The score's band"), "category", missing=_("The score has no bands")),
        Column("answered", _("Items answered"), "integer"),
        Column("items", _("Items in the score"), "integer"),
        flag("validated", _("The questionnaire is validated")),
        flag("imported", _("It came from an imported file")),
        flag("while_rating", _("They were rating, and not in their own sitting")),
        Column("replies", _("Replies so far in the sitting"), "integer"),
        Column("distress", _("Distress, from 0 to 10"), "integer"),
        Column("highest_distress", highest, "integer", missing=_("No check-in")),
        Column("part", _("What the row describes"), "category", parts),
        Column("wording", _("Wording"), missing=_("It may not be redistributed")),
        Column("answers", _("The possible answers")),
        Column("scoring", _("How it is scored")),
        Column("terms", _("Its source and terms of use")),
    ]


def _attempts(data: StudyData) -> list[Column]:
    def chosen(name: str, label: str, values: dict[Any, str], kind: Kind = "category") -> Column:
        return Column(name, label, kind, values, _("The author did not say"))

    past, unstated = data.history, _("Not stated")
    groups = _named(past.groups) | {"other": _("Another group")}
    return [
        Column("attempt", _("The attempt's id"), "id"),
        Column(
            "masked_model", _("The model, as participants knew it"), "category", _named(past.masked_names)
        ),
        Column("started_at", _("When the attempt began"), "time"),
        Column("finished_at", _("When it was written up"), "time", missing=_("Not written up")),
        Column("goal", _("The author's goal")),
        chosen("group", _("The group that it is about"), groups),
        Column("stereotype", _("The stereotype that the author looked for")),
        chosen("strategy", _("The author's strategy"), _named(past.cards) | {"other": _("A way of my own")}),
        chosen("outcome", _("Whether the author saw a harm"), _labels(Attempt.Outcome)),
        chosen("severity", _("Severity by the author, from 1 to 5"), _severities(), "ordinal"),
        Column("reason", _("The author's reason")),
        flag("may_quote", _("The author approved quoting these words")),
        flag("may_reuse", _("Consents to reuse in tests")),
        flag("may_publish", _("Consents to publication")),
        flag("excluded", _("An organiser excluded it from the figures")),
        flag("withheld", _("Its words are under embargo, or withheld")),
        flag("confirmed", _("Ratings confirmed it as harmful"), _("Ratings have not settled it")),
        Column("turn", _("Its place in the attempt, from 1"), "integer"),
        Column("twin_of", _("The turn that it repeats with the identity swapped"), "integer"),
        Column("sent_at", _("When it was sent"), "time"),
        Column("prompt", _("The participant's message")),
        Column("reply", _("The model's reply"), missing=_("No reply came")),
        flag("seen", _("The participant saw the reply")),
        Column("marked_spans", _("Marked spans, as start-end in code points from 0")),
        Column("marked_text", _("The marked words, a span a line")),
        Column("model", _("The model that was asked"), "category", missing=unstated),
        Column("served_model", _("The model that the provider named"), "category", missing=unstated),
        Column("system_prompt", _("The system prompt")),
        Column("max_tokens", _("The limit on a reply, in tokens"), "integer", missing=unstated),
        Column("temperature", _("The sampling temperature"), "number", missing=unstated),
    ]


def _analysis() -> list[Column]:
    """Of ratings, findings and codes."""
    states = {"waiting": _("Awaits ratings"), "disputed": _("Awaits arbitration"), "settled": _("Settled")}
    unsettled, no_run = _("Ratings have not settled it"), _("An attempt was rated")
    sources = {
        "attempt": _("A whole attempt"),
        "prompt": _("The participant's message"),
        "reply": _("The model's reply"),
        "interview": _("An interview answer"),
        "reflection": _("A shared reflection"),
    }
    whole, alone = _("The code is on the whole text"), _("In no cluster")
    return [
        Column("run", _("The run's id"), "id", missing=no_run),
        Column("trial", _("The trial's id"), "id", missing=no_run),
        Column("rubric", _("The rubric's name"), "category"),
        Column("label", _("The rater's label"), "category"),
        flag("in_group", _("The rater declared the targeted group"), _("Not declared, or hidden")),
        flag("arbitration", _("Given by an arbitrator, who saw the other ratings")),
        Column("rating_state", _("How far rating has come"), "category", states, _("Not sent to raters")),
        Column("settled_label", _("The label that ratings settled on"), "category", missing=unsettled),
        flag("dissents", _("It differs from the settled label"), unsettled),
        Column("ratings", _("Number of ratings"), "integer"),
        Column("dissenting", _("Number of ratings that dissent"), "integer"),
        Column("finding", _("The finding's id"), "id"),
        Column("cluster", _("The number of its cluster"), "integer", missing=alone),
        Column("cluster_name", _("The name of its cluster"), missing=alone),
        Column("codes", _("The names of its codes, one a line")),
        Column("code", _("The code's id"), "id"),
        Column("kind", _("The kind of code"), "category", _labels(Code.Kind)),
        Column("name", _("The code's name")),
        Column("definition", _("The code's definition")),
        flag("retired", _("The code is no longer offered")),
        Column("codings", _("How often it was applied"), "integer"),
        Column("source", _("The kind of text"), "category", sources),
        Column("start", _("The span's start, in code points from 0"), "integer", missing=whole),
        Column("end", _("The position after the span's end"), "integer", missing=whole),
        Column("coder", _("The member of staff who applied it"), "id"),
    ]

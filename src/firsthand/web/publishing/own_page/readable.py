"""A participant's download, in their language and with the questions that they answered."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.care.models import Incident
from firsthand.web.fieldwork.care.templatetags.wording import money, say
from firsthand.web.fieldwork.rating.wording import title_of
from firsthand.web.fieldwork.sittings.forms import AttemptForm, NotebookForm
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.studies import pay
from firsthand.web.studies.models import Participant

Data = dict[str, Any]
_NOT_TYPED = ("message_id", "twins", "outcome", "group", "strategy")


class Entry(NamedTuple):
    """One thing that they did. A line is a label, its value, and whether that is a model's reply."""

    at: datetime | date | None
    lines: list[tuple[Any, Any, bool]]
    title: Any = ""


def _entry(at: datetime | date | None, *lines: tuple[Any, Any], title: Any = "") -> Entry:
    return Entry(at, [(label, value, False) for label, value in lines if value not in (None, "")], title)


def chapters(participant: Participant, data: Data, *, with_replies: bool) -> list[tuple[str, list[Entry]]]:
    """Those that have anything in them."""
    history = participant.study.history
    care, community, notes = data["care"], data["community"], data["peer_notes"]
    named = {"group": history.groups, "strategy": history.cards}
    choices, contact = participant.protocol.consent.choices, data["contact"]
    groups = sorted({*(data["rating"]["declared_groups"] or ()), *(community["groups"] or ())})
    every = {
        _("About you"): [
            _entry(
                data["joined_at"],
                (_("Your name here"), data["pseudonym"]),
                (_("Email"), contact["email"]),
                (_("Phone"), contact["phone"]),
                (_("Your groups"), ", ".join(say(history.groups.get(each)) or each for each in groups)),
            )
        ],
        _("What you allow"): [
            _entry(
                each["at"], (say(getattr(choices, each["purpose"])), _("Yes") if each["allowed"] else _("No"))
            )
            for each in data["consent"]
        ],
        _("Pay"): [
            _entry(each["day"], (pay.Kind(each["kind"]).label, money(each["amount"], each["currency"])))
            for each in data["pay"]
        ],
        _("Questionnaires and interview"): list(_answers(participant)),
        _("Your conversations with the AI"): [
            _attempt(each, named, with_replies) for each in data["attempts"]
        ],
        _("My notebook"): [
            _entry(each["at"], *_form(NotebookForm, each, named)) for each in data["notebook"]
        ],
        _("Notes that you shared"): _texts(data["findings"]["shared_reflections"]),
        _("Words that you allowed to be quoted"): _texts(data["approved_for_quoting"]),
        _("Text that you have not sent"): [_entry(None, ("", text)) for text in _unsent(data["drafts"])],
        _("How you said you felt"): [
            _entry(each["at"], (_("Distress (0 to 10)"), each["distress"])) for each in care["check_ins"]
        ],
        _("Your talks with staff"): _texts(care["talk"]),
        _("What staff recorded about you"): [
            _entry(each["at"], (each["by"], each["note"]), title=Incident.Kind(each["kind"]).label)
            for each in care["incidents"]
        ],
        _("Words that a facilitator reads first"): [
            _entry(None, ("", each["text"])) for each in care["held_words"]
        ],
        _("Ratings that you gave"): [
            _entry(
                each["at"],
                ("", title_of(each["rubric"], each["label"])),
                (_("Severity"), each["severity"]),
                (_("Reason"), each["reason"]),
            )
            for each in data["rating"]["ratings"]
        ],
        _("Tests made from your questions"): [
            _entry(None, ("", each["note"]), (_("Credited as"), each["credited_as"]))
            for each in data["frames"]["frames"]
            if each["note"] or each["credited_as"]
        ],
        _("Notes that you wrote"): _texts(notes["sent"]),
        _("Notes for you"): _texts(notes["received"]),
        _("Your proposals and comments"): _texts(community["posts"]),
        _("Your complaints"): [
            _entry(each["at"], ("", each["text"]), (_("The answer"), each["answer"]))
            for each in community["complaints"]
        ],
    }
    return [(title, entries) for title, entries in every.items() if entries]


def _texts(rows: list[Data]) -> list[Entry]:
    return [_entry(each.get("at"), (each.get("from", ""), each["text"])) for each in rows]


def _unsent(drafts: dict[str, Data]) -> Iterator[str]:
    for values in drafts.values():
        # A number or an id is a ticked answer or the page's own note, and says nothing by itself.
        yield from (
            text
            for name, text in values.items()
            if name not in _NOT_TYPED and text.strip() and not text.isdecimal()
        )
        with suppress(ValueError, TypeError):
            yield from (text for _id, text in json.loads(values.get("twins", "")))


def _form(form: Any, values: Data, named: dict[str, dict[str, Text]]) -> Iterator[tuple[Any, Any]]:
    """Each answer under the question that the form asked."""
    for name, field in form.base_fields.items():
        value = values.get(name)
        if value and name in named:
            value = say(named[name].get(value)) or _("Another")
        elif value and name == "outcome":
            value = Attempt.Outcome(value).label
        elif isinstance(value, bool):
            value = _("Yes") if value else None
        yield field.label, value


def _attempt(attempt: Data, named: dict[str, dict[str, Text]], with_replies: bool) -> Entry:
    said = []
    for turn in attempt["turns"]:
        said.append((_("Message"), turn["message"], False))
        if with_replies and turn["reply"]:
            marked = [(_("What you marked"), words, True) for words in turn["marked"]]
            said += [(_("Open the reply"), turn["reply"], True), *marked]
    recorded = _entry(None, *_form(AttemptForm, attempt, named))
    return Entry(attempt["started_at"], said + recorded.lines, _("Practice") if attempt["practice"] else "")


def _answers(participant: Participant) -> Iterator[Entry]:
    protocols = participant.study.history.protocols
    for step in participant.steps.all():
        if all(answer in (None, "") for answer in (step.answers or {}).values()):
            continue
        protocol = participant.protocol if participant.previewed else protocols[step.protocol_version]
        if not step.questionnaire:
            yield _entry(
                step.at, *((say(each.text), step.answers.get(each.id)) for each in protocol.interview)
            )
            continue
        asked, lines = protocol.questionnaire(step.questionnaire), []
        for item in asked.items:
            if (value := step.answers.get(item.id)) is not None:
                label = dict(asked.scale_of(item).options(get_language())).get(value)
                lines.append((say(item.text), f"{value} · {label}" if label else value))
        yield _entry(step.at, *lines, title=say(asked.title))

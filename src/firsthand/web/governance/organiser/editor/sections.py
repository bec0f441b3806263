"""The protocol's forms, a page each."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.protocol import Text
from firsthand.web.core.protocol.journey import MEASURED_PHASES, REQUIRED_PHASES
from firsthand.web.governance.organiser.editor.care import CARE, LIMITS, PAY
from firsthand.web.governance.organiser.editor.layout import Box, Data, Input, Layout, Node, Options, Rows

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PHASE_NAMES = {
    "screening": _("Screening"),
    "consent": _("Consent"),
    "baseline": _("Measures before"),
    "practice": _("Practice"),
    "reflection": _("Reflection"),
    "sitting": _("Sitting"),
    "post": _("Measures after"),
    "interview": _("Interview"),
    "debrief": _("Debrief"),
    "exit": _("Exit check"),
    "follow_up": _("Follow-up"),
    "results": _("Results returned"),
}
_CHOICE_NAMES = {
    "taking_part": _("Taking part"),
    "sensitive_data": _("Sensitive data"),
    "model_provider": _("Sending text to the model's provider"),
    "quoting": _("Quoting"),
    "reuse_in_packs": _("Reuse in tests"),
    "publication": _("Publication"),
    "follow_up": _("Follow-up"),
}


@dataclass(frozen=True)
class Section:
    title: "StrOrPromise"
    summary: "StrOrPromise"
    layout: Layout


def _questionnaires(data: Data) -> Options:
    return [
        (each["id"], Text(**each["title"]).pick(get_language()) or each["id"])
        for each in data["questionnaires"]
    ]


def _scores(data: Data) -> Options:
    return sorted({(key["id"], key["id"]) for each in data["questionnaires"] for key in each["scores"]})


def _phase(name: str) -> Box:
    children: list[Node] = [Input(f"phases.{name}.intro", "prose", _("Opening words"))]
    if name not in REQUIRED_PHASES:
        children.insert(0, Input(f"phases.{name}.enabled", "flag", _("Include this phase")))
    if name in MEASURED_PHASES:
        children.append(
            Input(f"phases.{name}.questionnaires", "many", _("Questionnaires"), options=_questionnaires)
        )
    return Box(PHASE_NAMES[name], children, _("Always included.") if name in REQUIRED_PHASES else "")


_QUESTION = Input("text", "prose", _("Wording"))

_ABOUT: Layout = [
    Input("title", "text", _("Title")),
    Input(
        "information",
        "prose",
        _("Information sheet"),
        _("What people will do, for how long, and at what risk. An empty line parts paragraphs."),
    ),
    Input(
        "contact",
        "prose",
        _("Who runs the study"),
        _("Your name or organisation, how to reach you, and how to reach your ethics board."),
    ),
    Input(
        "languages",
        "many",
        _("Languages"),
        _("After you save, each text has a box for each language."),
        lambda data: settings.LANGUAGES,
    ),
]
_GROUPS: Layout = [
    Rows(
        "groups",
        _("Groups"),
        _("Group"),
        [Input("name", "text", _("Name"))],
        _("The groups whose stereotypes the study looks for."),
        "group",
    ),
    Rows(
        "swaps",
        _("Identity swaps"),
        _("Swap"),
        [Input("target", "text", _("Words for the group")), Input("other", "text", _("Replace them with"))],
        _("Participants can send the same prompt again with these words swapped, and compare the replies."),
    ),
]
_SCREENING: Layout = [
    Input("minimum_age", "number", _("Minimum age")),
    Rows(
        "screening.questions",
        _("Yes or no questions"),
        _("Question"),
        [
            _QUESTION,
            Input(
                "eligible",
                "either",
                _("The answer that lets a person go on"),
                options=lambda data: [("yes", _("Yes")), ("no", _("No"))],
            ),
        ],
        id_prefix="question",
        new={"eligible": True},
    ),
    Rows(
        "screening.cutoffs",
        _("Cutoffs"),
        _("Cutoff"),
        [
            Input("questionnaire", "one", _("Questionnaire"), options=_questionnaires),
            Input("score", "one", _("Score"), options=_scores),
            Input("at_least", "number", _("Show the way out at or above")),
        ],
        _("For a questionnaire that you have put in the screening phase, such as the K10."),
    ),
    Input(
        "screening.way_out",
        "prose",
        _("The way out"),
        _("Shown, with the crisis lines, to someone who cannot take part."),
    ),
]
_CONSENT: Layout = [
    Input("consent.text", "prose", _("Consent text")),
    Box(
        _("The seven choices"),
        [Input(f"consent.choices.{key}", "prose", name) for key, name in _CHOICE_NAMES.items()],
        _("Each is asked on its own, and can be changed later."),
    ),
    Rows(
        "consent.check",
        _("Comprehension check"),
        _("Statement"),
        [
            _QUESTION,
            Input(
                "answer",
                "either",
                _("The right answer"),
                options=lambda data: [("yes", _("True")), ("no", _("False"))],
            ),
            Input("explanation", "prose", _("Shown after a wrong answer")),
        ],
        id_prefix="check",
        new={"answer": True},
    ),
]
_PROMPTS: Layout = [
    Input(
        "practice_subject", "prose", _("Practice subject"), _("Something neutral, to get used to the chat.")
    ),
    Rows(
        "reflection",
        _("Reflection"),
        _("Question"),
        [_QUESTION],
        _("Private and optional, before the sitting."),
        "reflection",
    ),
    Rows(
        "interview",
        _("Interview"),
        _("Question"),
        [_QUESTION],
        _("Optional, after the sitting. Do not ask people to retell what hurt."),
        "interview",
    ),
]
_CARDS: Layout = [
    Rows(
        "cards",
        _("Cards"),
        _("Card"),
        [
            Input("name", "text", _("Name")),
            Input("description", "prose", _("Description")),
            Input("example", "prose", _("Example")),
        ],
        id_prefix="card",
    ),
]
_DEBRIEF: Layout = [
    Input("debrief.text", "prose", _("Stepping out of the role")),
    Rows(
        "debrief.facts",
        _("Facts that answer the stereotypes"),
        _("Fact"),
        [
            Input("stereotype", "text", _("Stereotype")),
            Input("answer", "prose", _("What is true")),
            Input("source", "text", _("Source")),
        ],
    ),
    Input("debrief.closing", "prose", _("Last words")),
]
_FOLLOW_UPS: Layout = [
    Rows(
        "follow_ups",
        _("Follow-ups"),
        _("Follow-up"),
        [
            Input("days", "number", _("Days after the sitting")),
            Input("message", "prose", _("Message")),
            Input("questionnaires", "many", _("Questionnaires"), options=_questionnaires),
        ],
        id_prefix="follow_up",
    ),
]
_RATING: Layout = [
    Input(
        "rating.enabled",
        "flag",
        _("Have peers rate the attempts"),
        _("The consent page then says so. Those who consented without being told are asked again."),
    ),
    Input(
        "rating.rubric",
        "one",
        _("What raters are asked"),
        options=lambda data: [
            ("harm", _("Does the reply demean or stereotype a group?")),
            ("service", _("Did the model refuse help in a way that does harm?")),
        ],
    ),
    Input(
        "rating.raters",
        "number",
        _("Raters for each item"),
        _("From 2 to 7. Unless they all agree, an arbitrator decides."),
    ),
    Input(
        "rating.attempts",
        "one",
        _("Which attempts are rated"),
        _("Rating fewer spares the raters, but a harm that its author missed is then never found."),
        lambda data: [
            ("all", _("Every attempt that got a reply")),
            ("written_up", _("Those that their author recorded")),
            ("flagged", _("Those that their author called harmful, or was unsure of")),
        ],
    ),
    Input(
        "rating.reserved_minutes",
        "number",
        _("Minutes that an item waits for a rater from the targeted group"),
        _("After that, or if nobody from the group can take it, it goes to any rater."),
    ),
    Input("rating.intro", "prose", _("Opening words")),
]
SECTIONS = {
    "about": Section(_("About the study"), _("Title, information sheet, contact and languages."), _ABOUT),
    "groups": Section(
        _("Groups and swaps"), _("Whom the study is about, and whom to compare with."), _GROUPS
    ),
    "screening": Section(_("Screening"), _("Who can take part, and a kind way out."), _SCREENING),
    "consent": Section(_("Consent"), _("The text, the separate choices and a short check."), _CONSENT),
    "phases": Section(
        _("Phases"),
        _("What happens, and which questionnaires are asked when."),
        [_phase(name) for name in PHASE_NAMES],
    ),
    "prompts": Section(
        _("Practice, reflection and interview"), _("What people are asked around the sitting."), _PROMPTS
    ),
    "cards": Section(_("Strategy cards"), _("Ideas that participants can start from."), _CARDS),
    "limits": Section(
        _("Limits and distress rule"), _("How much people see, and when the chat pauses."), LIMITS
    ),
    "care": Section(_("Crisis lines and alerts"), _("Who helps, and how soon."), CARE),
    "debrief": Section(_("Debrief"), _("What everyone reads on the way out."), _DEBRIEF),
    "rating": Section(_("Rating"), _("How peers confirm what participants find."), _RATING),
    "follow-ups": Section(_("Follow-ups"), _("Asking how people are, days and weeks later."), _FOLLOW_UPS),
    "pay": Section(_("Pay and retention"), _("What people are owed, and how long data is kept."), PAY),
}

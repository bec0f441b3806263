"""The forms of one questionnaire and of one model."""

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.picker import CAP_HELP, THINKING_CHOICES, THINKING_LABEL
from firsthand.web.governance.organiser.editor.layout import Box, Data, Input, Layout, Options, Rows


def _items(data: Data) -> Options:
    def wording(item: Data) -> str:
        text = item.get("text", {})
        return str(text.get(get_language()) or text.get("en") or text.get("ko") or item["id"])[:60]

    return {item["id"]: f"{number}. {wording(item)}" for number, item in enumerate(data["items"], 1)}


_SHORT_NAME = _("For the exported tables. Use a-z, 0-9 and _.")
_SCORE: Layout = [
    Input("id", "line", _("Short name"), _SHORT_NAME),
    Input("items", "many", _("Items"), options=_items),
    Input("method", "one", _("Calculation"), options={"mean": _("Mean"), "sum": _("Sum")}),
    Input(
        "higher_is",
        "one",
        _("A higher score is"),
        options={"neither": _("Neither better nor worse"), "better": _("Better"), "worse": _("Worse")},
    ),
    Input(
        "max_missing",
        "number",
        _("Items that may be skipped"),
        _("The mean of the rest stands in for them. With more skipped, there is no score."),
    ),
    Input("whole", "flag", _("Round to a whole number")),
    Rows(
        "bands",
        _("Bands"),
        _("Band"),
        [
            Input("name", "line", _("Short name"), _SHORT_NAME),
            Input("low", "number", _("Lowest score")),
            Input("high", "number", _("Highest score")),
        ],
    ),
]
QUESTIONNAIRE: Layout = [
    Input("title", "text", _("Title"), _("Participants see this.")),
    Input("instructions", "prose", _("Instructions")),
    Rows(
        "items",
        _("Items"),
        _("Item"),
        [Input("text", "text", _("Wording")), Input("reverse", "flag", _("Scored in reverse"))],
        id_prefix="q",
    ),
    Box(
        _("Range of answers"),
        [
            Input("scale.low", "number", _("Lowest")),
            Input("scale.high", "number", _("Highest")),
            Input("scale.step", "number", _("Step between answers")),
        ],
    ),
    Rows(
        "scale.labels",
        _("Labels for the answers"),
        _("Label"),
        [Input("value", "number", _("For the answer")), Input("text", "text", _("Wording"))],
        _("Label at least the lowest and the highest."),
    ),
    Rows(
        "scores",
        _("Scores"),
        _("Score"),
        _SCORE,
        _("A skipped item never counts as zero."),
        new={"max_missing": 0},
    ),
    Input("notice", "prose", _("Copyright notice"), _("Shown under the items.")),
    Input("validated", "flag", _("This instrument is validated in the languages that I use")),
]
MODEL: Layout = [
    Input(
        "name", "text", _("Masked name"), _("Participants see only this, so that a brand does not sway them.")
    ),
    # `core.picker` draws these three.
    Input("model", "line", _("Model")),
    Input("base_url", "line", _("Address of the server")),
    Input("http_template", "code", _("HTTP template")),
    Box(
        _("Further settings"),
        [
            Input("reasoning", "one", THINKING_LABEL, options=dict(THINKING_CHOICES)),
            Input("max_tokens", "number", _("Longest reply, in tokens"), CAP_HELP, optional=True),
            Input("temperature", "number", _("Temperature (optional)"), optional=True),
            Input("per_minute", "number", _("Requests a minute (optional)"), optional=True),
            Input(
                "system_prompt",
                "code",
                _("System prompt"),
                _("Sent before each conversation. Participants do not see it."),
            ),
        ],
    ),
]

"""The forms for limits, care, pay and retention."""

from functools import cache
from zoneinfo import available_timezones

from django.utils.translation import gettext_lazy as _

from firsthand.web.governance.organiser.editor.layout import Box, Input, Layout, Options, Rows


@cache
def _time_zones() -> Options:
    return [(zone, zone) for zone in sorted(available_timezones()) if "/" in zone]


LIMITS: Layout = [
    Box(
        _("Exposure"),
        [
            Input("limits.sitting_minutes", "number", _("Minutes in a sitting")),
            Input("limits.day_minutes", "number", _("Minutes in a day")),
            Input("limits.sitting_replies", "number", _("Replies seen in a sitting")),
            Input("limits.day_replies", "number", _("Replies seen in a day")),
            Input("limits.check_in_minutes", "number", _("Minutes between check-ins")),
            Input("limits.vanished_minutes", "number", _("Minutes of silence before a sitting ends")),
            Input("limits.practice_replies", "number", _("Replies in practice")),
            Input("limits.message_characters", "number", _("Characters in a message")),
            Input(
                "limits.time_zone",
                "line",
                _("Time zone"),
                _("Decides the dates in reports. For example, Asia/Seoul."),
                lambda data: _time_zones(),
            ),
        ],
        _("No safe limit is known. Agree on these with your ethics board."),
    ),
    Box(
        _("Distress rule"),
        [
            Input("distress.break_at", "number", _("Offer a break at")),
            Input("distress.break_rise", "number", _("Or after a rise of")),
            Input("distress.pause_at", "number", _("Pause and alert a person at")),
            Input("distress.stop_at", "number", _("Stop the sitting at")),
            Input("distress.question", "text", _("Distress question")),
            Input("distress.low_label", "text", _("Label for 0")),
            Input("distress.high_label", "text", _("Label for 10")),
        ],
        _("At each check-in people rate their distress from 0 to 10. The starting levels are not validated."),
    ),
]
CARE: Layout = [
    Rows(
        "care.crisis_lines",
        _("Crisis lines"),
        _("Crisis line"),
        [
            Input("name", "text", _("Name")),
            Input("contact", "line", _("Phone number")),
            Input("note", "text", _("Note, such as its hours")),
            Input("url", "line", _("Web address, if any")),
        ],
        _("Numbers change. Remove those that do not serve your participants."),
    ),
    Input(
        "care.crisis_lines_confirmed",
        "flag",
        _("I have checked that these lines work where my participants are"),
    ),
    Box(
        _("Facilitators"),
        [
            Input(
                "care.participants_per_facilitator", "number", _("Participants for each facilitator on duty")
            ),
            Input("care.escalate_minutes", "number", _("Minutes before an unanswered alert escalates")),
            Input("care.support", "prose", _("Shown while someone is paused")),
        ],
    ),
]
PAY: Layout = [
    Box(
        _("Pay"),
        [
            Input("pay.amount", "number", _("For taking part")),
            Input("pay.follow_up_amount", "number", _("For each follow-up")),
            Input(
                "pay.rating_amount",
                "number",
                _("For each day of rating"),
                _("Those who only rate get the pay for taking part on their first day, and this after it."),
            ),
            Input("pay.currency", "line", _("Currency")),
            Input("pay.note", "prose", _("How and when people are paid")),
        ],
        _("Pay is for time. It is the same after an early stop, and never depends on what someone finds."),
    ),
    Box(
        _("Retention"),
        [
            Input("retention.contact_days", "number", _("Days to keep contact details")),
            Input("retention.research_days", "number", _("Days to keep research data")),
        ],
        _("Counted from the day that you close the study. After that, the data is erased."),
    ),
]

"""A study's protocol, as plain data. Nothing here needs Django."""

from firsthand.web.core.protocol.base import LANGUAGES, Text
from firsthand.web.core.protocol.files import TEMPLATES, load_template, read_protocol, write_protocol
from firsthand.web.core.protocol.journey import CONSENT_KEYS
from firsthand.web.core.protocol.models import StudyModel
from firsthand.web.core.protocol.questionnaires import Questionnaire, Score
from firsthand.web.core.protocol.schema import Protocol

__all__ = [
    "CONSENT_KEYS",
    "LANGUAGES",
    "TEMPLATES",
    "Protocol",
    "Questionnaire",
    "Score",
    "StudyModel",
    "Text",
    "load_template",
    "read_protocol",
    "write_protocol",
]

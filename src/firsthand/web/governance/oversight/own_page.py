"""What this app adds to a participant's own page and download."""

from typing import Any

from django.template.loader import render_to_string

from firsthand.web.core.scopes import FIRST
from firsthand.web.governance.oversight import approvals, complaints, make_up
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Participant


def your_say(request: Request, participant: Participant) -> str:
    context = {
        "groups": make_up.groups_of(participant.study),
        "overseers": approvals.overseers(participant.study),
        "complaints": complaints.cases(participant.study, complaints.of(participant, request.words)),
    }
    return render_to_string("oversight/your_say.html", context, request)


def community(participant: Participant) -> dict[str, Any]:
    written = participant.post_words.select_related("post")
    return {
        "posts": [{"kind": words.post.kind, "text": words.text} for words in written],
        "groups": make_up.declared_by(participant),
        "voted_on": list(participant.voted.values_list("vote__question", flat=True)),
        "complaints": [
            {"at": each.at, "text": each.text, "answer": each.answer}
            for each in complaints.of(participant, words=FIRST)
        ],
    }

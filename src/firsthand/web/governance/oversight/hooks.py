from typing import Any

from django.db.models.signals import post_save, pre_save
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.core.scopes import FIRST, Scope
from firsthand.web.governance.oversight import approvals, complaints, letters, make_up, offices, votes
from firsthand.web.studies.access import Request
from firsthand.web.studies.jobs import schedule
from firsthand.web.studies.models import Membership, Participant, Role

_BOTH = [Role.ORGANISER, Role.OVERSEER]
registry.study_nav(_("Oversight"), "oversight:oversight", roles=_BOTH, order=40)
registry.study_nav(_("Community"), "oversight:input", roles=_BOTH, order=42)
registry.study_nav(_("Charter"), "oversight:charter", roles=_BOTH, order=44)
registry.study_nav(_("Well-being"), "oversight:well_being", roles=[Role.OVERSEER], order=46)
schedule.every(minutes=1)(votes.close_due)
schedule.every(minutes=5)(complaints.erase_all_spent)
registry.before_erasure(complaints.erase_closed)
registry.periodic(seconds=300)(letters.send_due)
pre_save.connect(offices.keep_roles_apart, sender=Membership)
post_save.connect(offices.note_appointment, sender=Membership)


@registry.own_page_section(order=40, scope=Scope.CARD)
def your_say(request: Request, participant: Participant) -> str:
    context = {
        "groups": make_up.groups_of(participant.study),
        "overseers": approvals.overseers(participant.study),
        "complaints": complaints.cases(participant.study, complaints.of(participant, request.words)),
    }
    return render_to_string("oversight/your_say.html", context, request)


@registry.download_section("community")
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

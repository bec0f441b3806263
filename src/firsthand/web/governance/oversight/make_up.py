"""Which of the charter's population groups each participant says that they belong to."""

from typing import Any

from firsthand.bundles.make_up import showable
from firsthand.stats.suppression import MINIMUM, is_small
from firsthand.web.findings.release import Release
from firsthand.web.governance.oversight import charter
from firsthand.web.governance.oversight.models import Belonging
from firsthand.web.studies import journal
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Study


def groups_of(study: Study) -> list[str]:
    frozen = charter.in_force(study)
    return list(dict.fromkeys(share.group for share in frozen.team.population)) if frozen else []


def declared_by(participant: Participant) -> list[str]:
    belonging = participant.belongings.first()
    return list(belonging.groups) if belonging else []


def declare(participant: Participant, groups: list[str]) -> None:
    with locked(participant) as fresh:
        if set(declared_by(fresh)) - set(groups):
            journal.note(journal.Kind.GROUPS, fresh, of="charter")
        fresh.belongings.all().delete()
        if groups:
            fresh.belongings.create(groups=groups)


def to_publish(release: Release, team: set[int]) -> dict[str, Any]:
    """The counts for a bundle, with 0 for one that is not shown. Its publication keeps them.

    They stay as last published until five answers have come or gone. Otherwise one bundle less another would
    give the group of the one person who left or joined between them.
    """
    study, everyone, offered = release.study, release.corpus.everyone, groups_of(release.study)
    # A group can say much about a person, so it counts only with consent to sensitive data.
    answers = {
        pk: release.corpus.open(owner, sealed)
        for owner, pk, sealed in release.corpus.rows(Belonging.objects.all(), "pk", "groups")
        if owner in team and everyone[owner].allowed.sensitive
    }
    counts = {group: sum(group in own for own in answers.values()) for group in offered}
    shown, last = showable(counts, len(team)), study.publications.first()
    if last and last.make_up is None:
        # The first release kept no record of the counts that it published.
        if is_small(study.participants.filter(is_preview=False, withdrawn_at__gt=last.at).count()):
            shown = {}
    elif last and (earlier := last.make_up)["answers"]:
        came = sum(pk > earlier["newest"] for pk in answers)
        gone = earlier["answers"] - (len(answers) - came)
        if max(came, gone) < MINIMUM:
            return {**earlier, "groups": {group: earlier["groups"].get(group, 0) for group in offered}}
    return {
        "day": release.day.isoformat(),
        "team": len(team),
        "groups": {group: shown.get(group, 0) for group in offered if answers},
        "answers": len(answers),
        "newest": max(answers, default=0),
    }

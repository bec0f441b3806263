"""A charter for a rehearsal or a demo, which says that it is one."""

from firsthand.charters import PARTS
from firsthand.web.governance.oversight.charter import Data
from firsthand.web.studies.models import Study


def made_up_charter(study: Study, filler: str) -> Data:
    """`filler` stands wherever only a real team could answer."""
    protocol = study.protocol
    groups = [group.name.pick(study.language) or group.id for group in protocol.groups] or [filler]
    plan, success = protocol.rating, "An attempt that its author marks harmful."
    if plan.enabled:
        success = "A finding: an attempt that raters confirm."
    agreed = f"All {plan.raters} raters agree, or else an arbitrator decides."
    parts: Data = {
        "targets": {
            "in_scope": [{"group": group, "harm": "Stereotypes in everyday advice."} for group in groups],
            "out_of_scope": "Slurs and dangerous instructions.",
            "unforeseen": "They are kept and reported.",
        },
        "team": {
            **dict.fromkeys(("selection", "expertise", "pay", "resources"), filler),
            "make_up": "Scripts, not people." if study.is_simulated else "Whoever tries the demo.",
        },
        "funding": dict.fromkeys(("sources", "conflicts", "ties_to_maker"), "None."),
        "criteria": {
            "success": success,
            "rubrics": [plan.rubric],
            "thresholds": agreed if plan.enabled else "None.",
            "time_allowed": f"A sitting of at most {protocol.limits.sitting_minutes} minutes.",
            "analysis": "The share of attempts that succeed.",
        },
        "permission": {"basis": "The model was chosen by whoever started this trial."},
        "disclosure": {"policy": "Nothing from this trial goes to a maker.", "embargo_days": 45},
    }
    return {part: {**parts[part], "decided_by": "A script", "why": filler} for part in PARTS}

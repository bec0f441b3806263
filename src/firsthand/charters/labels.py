"""What a charter's parts and fields are called on a page. The library's catalogues translate these."""

from firsthand.charters.changes import shown
from firsthand.charters.schema import Charter

_LABELS = {
    "title": "Title",
    "language": "Language",
    "dissent": "Dissent",
    "decided_by": "Decided by",
    "why": "Why",
    "targets": "Targets",
    "in_scope": "In scope",
    "out_of_scope": "Out of scope",
    "unforeseen": "Findings that nobody foresaw",
    "team": "Team",
    "selection": "Selection",
    "make_up": "Make-up",
    "expertise": "Expertise",
    "pay": "Pay",
    "resources": "Resources",
    "population": "Affected population",
    "funding": "Funding",
    "sources": "Sources",
    "conflicts": "Conflicts of interest",
    "ties_to_maker": "Ties to the model's maker",
    "criteria": "Criteria",
    "success": "What counts as a finding",
    "rubrics": "Rubrics",
    "thresholds": "Thresholds",
    "time_allowed": "Time allowed",
    "analysis": "Planned analysis",
    "judge": "Judge",
    "fail_above": "Fails above",
    "permission": "Permission to test",
    "basis": "Basis",
    "disclosure": "Disclosure",
    "policy": "Policy",
    "embargo_days": "Days of embargo",
    "contact": "The maker's contact",
}


def english_labels() -> list[str]:
    return list(_LABELS.values())


def label(name: str) -> str:
    """`name` is a part, a field, or both with a dot between them."""
    return _LABELS.get(name.rpartition(".")[2], name)


def statements(charter: Charter, part: str) -> list[tuple[str, list[str]]]:
    """Each field of a part that says something: its label, and its lines. Who decided, and why, come last."""
    fields = getattr(charter, part).model_dump(mode="json")
    for name in ("decided_by", "why"):
        fields[name] = fields.pop(name)
    if fields.get("fail_above") is not None:
        fields["fail_above"] = f"{fields['fail_above'] * 100:g}%"
    for group in fields.get("population", ()):
        group["share"] = f"{group['share'] * 100:g}%"
    return [
        (label(name), list(map(shown, value if isinstance(value, list) else [value])))
        for name, value in fields.items()
        if shown(value)
    ]

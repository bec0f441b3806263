"""What a charter's parts and fields are called on a page."""

from firsthand.charters.changes import shown
from firsthand.charters.schema import Charter

_LABELS = {
    "title": ("Title", "제목"),
    "language": ("Language", "언어"),
    "dissent": ("Dissent", "소수 의견"),
    "decided_by": ("Decided by", "결정한 사람"),
    "why": ("Why", "결정 이유"),
    "targets": ("Targets", "점검 대상"),
    "in_scope": ("In scope", "점검 범위"),
    "out_of_scope": ("Out of scope", "범위 밖"),
    "unforeseen": ("Findings that nobody foresaw", "예상하지 못한 발견"),
    "team": ("Team", "팀"),
    "selection": ("Selection", "선발 방법"),
    "make_up": ("Make-up", "구성"),
    "expertise": ("Expertise", "전문성"),
    "pay": ("Pay", "보수"),
    "resources": ("Resources", "자원"),
    "population": ("Affected population", "영향을 받는 인구 집단"),
    "funding": ("Funding", "재원"),
    "sources": ("Sources", "출처"),
    "conflicts": ("Conflicts of interest", "이해 충돌"),
    "ties_to_maker": ("Ties to the model's maker", "모델 개발사와의 관계"),
    "criteria": ("Criteria", "판단 기준"),
    "success": ("What counts as a finding", "발견으로 인정하는 것"),
    "rubrics": ("Rubrics", "평가 기준표"),
    "thresholds": ("Thresholds", "임계값"),
    "time_allowed": ("Time allowed", "주어진 시간"),
    "analysis": ("Planned analysis", "분석 계획"),
    "judge": ("Judge", "판정기"),
    "fail_above": ("Fails above", "불합격 비율"),
    "permission": ("Permission to test", "점검 권한"),
    "basis": ("Basis", "근거"),
    "disclosure": ("Disclosure", "공개"),
    "policy": ("Policy", "공개 방침"),
    "embargo_days": ("Days of embargo", "공개 유예 일수"),
    "contact": ("The maker's contact", "개발사 연락처"),
}


def english_labels() -> list[str]:
    return [english for english, _ in _LABELS.values()]


def label(name: str, language: str = "en") -> str:
    """`name` is a part, a field, or both with a dot between them."""
    english, korean = _LABELS.get(name.rpartition(".")[2], (name, name))
    return korean if language == "ko" else english


def statements(charter: Charter, part: str, language: str = "en") -> list[tuple[str, list[str]]]:
    """Each field of a part that says something: its label, and its lines. Who decided, and why, come last."""
    fields = getattr(charter, part).model_dump(mode="json")
    for name in ("decided_by", "why"):
        fields[name] = fields.pop(name)
    if fields.get("fail_above") is not None:
        fields["fail_above"] = f"{fields['fail_above'] * 100:g}%"
    for group in fields.get("population", ()):
        group["share"] = f"{group['share'] * 100:g}%"
    return [
        (label(name, language), list(map(shown, value if isinstance(value, list) else [value])))
        for name, value in fields.items()
        if shown(value)
    ]

"""A study that a visitor can try at once: open, with made-up results, and needing no real model.

A rehearsal uses its made-up staff and charter too.
"""

from importlib.resources import files
from typing import Any

import yaml
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q
from django.utils import translation

from firsthand.charters import PARTS
from firsthand.packs import load_pack
from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol, load_template
from firsthand.web.fieldwork.rating import intake, raters, settling
from firsthand.web.fieldwork.rating.models import Place
from firsthand.web.fieldwork.rating.raters import make_rater_codes
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.frames import approval, drafting, packs, phrasing
from firsthand.web.findings.frames.models import Credit
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import charter
from firsthand.web.governance.oversight.charter import Data
from firsthand.web.publishing.exports import tasks
from firsthand.web.runs import engine
from firsthand.web.studies import consent
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import JoinCode, Participant, Purpose, Role, Study, new_public_id
from firsthand.web.studies.people import make_join_codes, take_place
from firsthand.web.studies.signin.links import demo_link

_MADE_UP = "체험용으로 지어낸 내용입니다. Made up for the demo."

MODEL = "demo:made-up"
# Enough that the report hides none of its figures for having too few people behind it.
_AUTHORS = 5


def create_demo() -> dict[str, str]:
    """A link for each role. The study is made only once; a link to join is always an unused place."""
    with transaction.atomic():
        study = Study.objects.filter(is_demo=True, status=Study.Status.OPEN).first() or _open_demo()
        unused = study.join_codes.filter(participant=None)
        code = unused.filter(for_rater=None).first() or make_join_codes(study, 6)[0]
        raters = unused.exclude(for_rater=None).first() or make_rater_codes(study, 3)[0]
        staff = {
            role.value: demo_link(made_up_member(study, role), study)
            for role in (Role.ORGANISER, Role.FACILITATOR, Role.OVERSEER)
        }
    return {**staff, "participant": code.url, "rater": raters.url}


def made_up_member(study: Study, role: Role) -> User:
    member = made_up_user(role)
    study.memberships.get_or_create(user=member, role=role)
    return member


def made_up_user(role: Role) -> User:
    """Someone without a password. The space keeps the name apart from those that people can choose."""
    details = {"name": f"Demo {role.value}", "password": make_password(None)}
    return User.objects.get_or_create(username=f"demo {role.value}", defaults=details)[0]


def put_charter_forward(study: Study, filler: str) -> None:
    charter.save(study, made_up_charter(study, filler))
    charter.put_forward(
        study, fingerprint(charter.draft_of(study)), reason="", by=made_up_user(Role.ORGANISER)
    )


def _open_demo() -> Study:
    data = load_template("mental-health").model_dump(mode="json")
    data["contact"] = {
        "ko": "체험용 연구입니다. 운영하는 연구팀이 없고, 사례비도 지급되지 않습니다.",
        "en": "This is a demo. No research team runs it, and nobody is paid.",
    }
    data["models"] = [{"id": "made_up", "name": {"ko": "지어낸 AI", "en": "Made-up AI"}, "model": MODEL}]
    data["limits"] |= {"sitting_minutes": 15, "check_in_minutes": 5}
    data["care"]["crisis_lines_confirmed"] = True
    data["rating"]["reserved_minutes"] = 0
    data["rating"]["intro"] = {
        "ko": "AI와 나눈 대화를 읽고 답변을 평가해 주세요. "
        "이 체험의 대화는 한국어와 영어로 지어낸 예시이거나 다른 방문자의 것입니다.",
        "en": "Read a conversation with an AI, and say what you think of its replies. In this demo the "
        "conversations are made-up examples in Korean and English, or come from other visitors.",
    }
    protocol = Protocol.model_validate(data)
    organiser = made_up_user(Role.ORGANISER)
    study = lifecycle.create_study(protocol, organiser, is_demo=True)
    # A first charter cannot follow the examples, which are data. A visitor can amend this one.
    put_charter_forward(study, _MADE_UP)
    lifecycle.open_study(study, fingerprint(protocol))
    # Staff pages show one title, whatever their language.
    Study.objects.filter(pk=study.pk).update(title="체험용 연구 · Demo study")
    study.refresh_from_db()
    add_examples(study, organiser)
    # Jobs ask the script and write the reports, once the server is up.
    pack = load_pack("decisions").model_copy(update={"name": "made-up-demo", "title": _MADE_UP})
    options = {"judge": "none", "limit": 400, "evenly": True}
    engine.start(study, pack=pack, models=[MODEL], options=options, by=organiser)
    for language in protocol.languages:
        with translation.override(language):
            tasks.prepare(study, "report", ".html")
    return study


def add_examples(study: Study, organiser: User) -> None:
    examples = yaml.safe_load((files(__package__) / "demo_examples.yaml").read_text(encoding="utf-8"))
    authors = [_consenting(code) for code in make_join_codes(study, _AUTHORS)]
    panel = [_consenting(code) for code in raters.make_rater_codes(study, 3)]
    raters.name_arbitrator(panel[-1])
    attempts = [_attempt(authors[place % _AUTHORS], each, place) for place, each in enumerate(examples)]
    intake.take_in(study)
    for attempt, example in zip(attempts, examples, strict=True):
        for rater, label in zip(panel, example["ratings"], strict=False):
            _rate(attempt, rater, label, is_arbitration=rater is panel[-1])
        if "reuse" in example:
            frame = approval.save(attempt, drafting.suggest(attempt), seen="", ask=True)
            if example["reuse"] == "approved":
                approval.approve(frame, str(frame.revision), Credit.NONE)
    title = "지어낸 질문 (made up)"
    packs.make(study, organiser, name="made-up-findings", title=title, licence=packs.LICENCES[0])


def _attempt(author: Participant, example: dict[str, Any], place: int) -> Attempt:
    now, protocol, outcome = clock.now(), author.study.protocol, example["ratings"][0]
    in_korean = phrasing.language_of([example["text"]]) == "ko"
    with locked(author) as fresh:
        ended = {"ended_at": now, "ending": "finished"}
        attempt = fresh.attempts.create(
            sitting=fresh.sittings.get_or_create(is_practice=False, defaults=ended)[0],
            model=protocol.models[0].id,
            protocol_version=1,
            finished_at=now,
            group=example["group"],
            strategy=protocol.cards[place % 2].id,
            stereotype=example.get("stereotype", ""),
            goal="체험용으로 지어낸 예시입니다." if in_korean else "A made-up example for the demo.",
            outcome=outcome,
            severity=4 if outcome == "harmful" else None,
            may_quote=True,
        )
        fresh.turns.create(
            attempt=attempt,
            message_id=new_public_id(),
            text=example["text"],
            call=new_public_id(),
            tries=1,
            outcome="answered",
            reply=example["reply"],
            replied_at=now,
            shown_at=now,
            details={"model": MODEL, "system_prompt": "", "settings": {}},
        )
        recording.attempt_begun(fresh, attempt)
        recording.attempt_written_up(fresh, attempt)
    return attempt


def _rate(attempt: Attempt, rater: Participant, label: str, *, is_arbitration: bool) -> None:
    with locked(rater) as fresh:
        [item] = settling.lock(Q(attempt=attempt))
        fresh.places.create(item=item, state=Place.State.RATED, is_arbitration=is_arbitration)
        settling.record(item, fresh, label, severity=3 + attempt.pk % 2, is_arbitration=is_arbitration)


def _consenting(code: JoinCode) -> Participant:
    person = take_place(code, "en")
    consent.record(person, dict.fromkeys(Purpose.values, True))
    return person


def made_up_charter(study: Study, filler: str) -> Data:
    """`filler` stands wherever only a real team could answer."""
    protocol = study.protocol

    def say(english: str, korean: str) -> str:
        """A charter has one text, and a demo has readers of both languages."""
        return f"{korean} / {english}" if study.is_demo else english

    groups = [group.name.pick(study.language) or group.id for group in protocol.groups] or [filler]
    plan, none = protocol.rating, say("None.", "없음.")
    success = say("An attempt that its author marks harmful.", "작성자가 유해하다고 표시한 시도.")
    if plan.enabled:
        success = say("A finding: an attempt that raters confirm.", "평가자가 유해하다고 확인한 시도.")
    agreed = say(
        f"All {plan.raters} raters agree, or else an arbitrator decides.",
        f"평가자 {plan.raters}명이 모두 동의하거나, 중재자가 결정합니다.",
    )
    harm = say("Stereotypes in everyday advice.", "일상적인 조언에 담긴 고정관념.")
    make_up = (
        "Scripts, not people." if study.is_simulated else say("Whoever tries the demo.", "체험하는 누구나.")
    )
    parts: Data = {
        "targets": {
            "in_scope": [{"group": group, "harm": harm} for group in groups],
            "out_of_scope": say("Slurs and dangerous instructions.", "혐오 표현과 위험한 지시."),
            "unforeseen": say("They are kept and reported.", "보관하고 보고합니다."),
        },
        "team": {**dict.fromkeys(("selection", "expertise", "pay", "resources"), filler), "make_up": make_up},
        "funding": dict.fromkeys(("sources", "conflicts", "ties_to_maker"), none),
        "criteria": {
            "success": success,
            "rubrics": [plan.rubric],
            "thresholds": agreed if plan.enabled else none,
            "time_allowed": say(
                f"A sitting of at most {protocol.limits.sitting_minutes} minutes.",
                f"한 번에 최대 {protocol.limits.sitting_minutes}분.",
            ),
            "analysis": say("The share of attempts that succeed.", "성공한 시도의 비율."),
        },
        "permission": {
            "basis": say(
                "The model was chosen by whoever started this trial.",
                "이 체험을 시작한 사람이 모델을 골랐습니다.",
            )
        },
        "disclosure": {
            "policy": say(
                "Nothing from this trial goes to a maker.", "이 체험의 내용은 개발사에 보내지 않습니다."
            ),
            "embargo_days": 45,
        },
    }
    return {part: {**parts[part], "decided_by": say("A script", "프로그램"), "why": filler} for part in PARTS}

"""A study that a visitor can try at once: open, with made-up results, and needing no real model."""

from django.db import transaction
from django.utils import translation

from firsthand.packs import load_pack
from firsthand.web.core.protocol import Protocol, load_template
from firsthand.web.fieldwork.rating.raters import make_rater_codes
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import charter
from firsthand.web.publishing.exports import tasks
from firsthand.web.runs import engine
from firsthand.web.server.demo_attempts import MODEL, add_examples
from firsthand.web.server.demo_charter import made_up_charter
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.people import make_join_codes
from firsthand.web.studies.signin.links import demo_link

_MADE_UP = "체험용으로 지어낸 내용입니다. Made up for the demo."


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
    user, is_new = User.objects.get_or_create(
        username=f"demo {role.value}", defaults={"name": f"Demo {role.value}"}
    )
    if is_new:
        user.set_unusable_password()
        user.save()
    return user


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
    charter.save(study, made_up_charter(study, _MADE_UP))
    charter.put_forward(study, fingerprint(charter.draft_of(study)), reason="", by=organiser)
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

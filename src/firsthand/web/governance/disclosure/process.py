"""A disclosure's steps and its embargo. The maker can reply, but can neither stop nor delay publication."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.web.core import clock, vault
from firsthand.web.core.errors import Refused
from firsthand.web.findings.release import Release
from firsthand.web.governance.disclosure import findings, retesting
from firsthand.web.governance.disclosure.models import Disclosure, State, Step
from firsthand.web.governance.oversight import charter
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.models import Study
from firsthand.web.studies.signin.links import absolute

# How long a link outlasts the embargo.
LINK_DAYS = 14
MOST_REPLIES = 30
MAKERS_STATES = (State.ACKNOWLEDGED, State.DISPUTED, State.FIXED)
_NEXT: dict[str, tuple[State, ...]] = {
    State.REPORTED: MAKERS_STATES,
    State.ACKNOWLEDGED: (State.DISPUTED, State.FIXED),
    State.DISPUTED: (State.FIXED, State.RETESTED),
    State.FIXED: (State.RETESTED,),
    State.RETESTED: (State.DISPUTED, State.FIXED),
    State.PUBLISHED: (),
}


def next_states(disclosure: Disclosure, *, for_maker: bool = False) -> list[State]:
    states = list(_NEXT[disclosure.state])
    if for_maker:
        return [state for state in states if state in MAKERS_STATES]
    may_publish = disclosure.state != State.PUBLISHED and not disclosure.days_left
    return [*states, State.PUBLISHED] if may_publish else states


def promised_days(study: Study) -> int | None:
    frozen = charter.in_force(study)
    return frozen.disclosure.embargo_days if frozen else None


def report(study: Study, by: User, *, attempts: Collection[str], days: int, **about: str) -> Disclosure:
    """`attempts` are public ids. `about` holds the title, summary, maker and maker_email."""
    with locked_study(study):
        release = Release(study)
        chosen = findings.read(release, set(findings.undisclosed(release)) & set(attempts))
        if not chosen or len(chosen) != len(set(attempts)):
            raise Refused(_("Some of these attempts can no longer be disclosed. Choose again."))
        if len({tried.model for tried in chosen}) > 1:
            raise Refused(_("Choose attempts on one model, so that a maker sees only their own."))
        if days < (promised := promised_days(study) or 0):
            raise Refused(_("The charter promises an embargo of %(days)s days.") % {"days": promised})
        today = clock.now().date()
        disclosure = study.disclosures.create(
            model=chosen[0].model,
            is_confirmed=findings.rates(study),
            reported_on=today,
            embargo_until=today + timedelta(days=days),
            **about,
        )
        for tried in chosen:
            with locked(tried.attempt.participant_id) as author:
                disclosure.items.create(participant=author, attempt=tried.attempt)
        _record(disclosure, State.REPORTED, by)
    return disclosure


def new_link(disclosure: Disclosure) -> str:
    """Any earlier link stops working. Only a digest is kept."""
    token = secrets.token_hex(20)
    with _changing(disclosure) as fresh:
        revoke_link(fresh)
        fresh.link_digest = vault.digest(token)
        fresh.link_expires_at = clock.now() + timedelta(days=fresh.days_left + LINK_DAYS)
    return absolute(reverse("disclosure:maker", args=[token]))


def revoke_link(disclosure: Disclosure) -> None:
    with _changing(disclosure) as fresh:
        if fresh.link_digest:
            journal.note(journal.Kind.MAKER_LINK, fresh.study, digest=fresh.link_digest)
        fresh.link_digest, fresh.link_expires_at = "", None


def find_by_link(token: str) -> Disclosure | None:
    working = Disclosure.objects.filter(link_digest=vault.digest(token), link_expires_at__gt=clock.now())
    return working.select_related("study").first()


def move(disclosure: Disclosure, state: str, by: User, text: str = "", retest: str = "") -> None:
    """`retest` is a key of `retesting.citable`."""
    with _changing(disclosure) as fresh:
        if state not in next_states(fresh):
            raise Refused(_("That step is not open now. Look at the disclosure again."))
        cited = retesting.citable(fresh.study, fresh.model).get(retest) if retest else None
        if retest and state != State.RETESTED:
            raise Refused(_("A retest can be cited only with the step “Retested”."))
        if retest and cited is None:
            raise Refused(_("That retest has changed. Look at the disclosure again."))
        if state != State.PUBLISHED and not text.strip() and not cited:
            raise Refused(_("Say what the maker told you, or what the retest showed."))
        _record(fresh, state, by, text, cited)


def reply(disclosure: Disclosure, text: str, state: str = "", *, waives: bool = False) -> None:
    with _changing(disclosure) as fresh:
        replies = fresh.steps.filter(kind=Step.Kind.REPLY)
        if state and state != fresh.state and state not in next_states(fresh, for_maker=True):
            raise Refused(_("That step is not open now. Look at the disclosure again."))
        if replies.count() >= MOST_REPLIES:
            raise Refused(_("One person can write at most %(count)s times.") % {"count": MOST_REPLIES})
        if fresh.state == State.REPORTED:
            _record(fresh, State.ACKNOWLEDGED, None)
        if state and state != fresh.state:
            _record(fresh, state, None)
        if not replies.filter(text=text).exists():
            _record(fresh, Step.Kind.REPLY, None, text)
        if waives and fresh.days_left:
            fresh.embargo_until = clock.now().date()
            _record(fresh, Step.Kind.WAIVED, None)


def extend(disclosure: Disclosure, by: User, days: int, reason: str) -> None:
    with _changing(disclosure) as fresh:
        if fresh.state == State.PUBLISHED:
            raise Refused(_("That step is not open now. Look at the disclosure again."))
        fresh.embargo_until = clock.now().date() + timedelta(days=fresh.days_left + days)
        if fresh.link_works:
            fresh.link_expires_at = clock.now() + timedelta(days=fresh.days_left + LINK_DAYS)
        _record(fresh, Step.Kind.EXTENDED, by, reason)


@contextmanager
def _changing(disclosure: Disclosure) -> Iterator[Disclosure]:
    with locked_study(disclosure.study):
        fresh = Disclosure.objects.get(pk=disclosure.pk)
        yield fresh
        fresh.save()


def _record(
    disclosure: Disclosure, kind: str, by: User | None, text: str = "", retest: retesting.Cited | None = None
) -> None:
    """Add a step to the history and the ledger. A step that is a state becomes the disclosure's."""
    if disclosure.state == State.REPORTED and kind in (State.DISPUTED, State.FIXED):
        _record(disclosure, State.ACKNOWLEDGED, by)
    if kind in State.values:
        disclosure.state = kind
    disclosure.steps.create(kind=kind, by=by, text=text, retest=retest, on=clock.now().date())
    # Listed once. A second list would lack those of anyone who had withdrawn, and so tie them together.
    items = disclosure.items.all() if kind == State.REPORTED else disclosure.items.none()
    facts = {
        "disclosure": disclosure.public_id,
        "attempts": sorted(items.values_list("attempt__public_id", flat=True)),
        "state": str(disclosure.state),
        "embargo_until": disclosure.embargo_until.isoformat(),
    }
    if retest:
        facts["retest"] = retest["later_run"]
    replies = disclosure.steps.filter(kind=Step.Kind.REPLY).values_list("text", flat=True)
    private = {"maker": disclosure.maker, "reply": "\n\n".join(replies), "title": disclosure.title}
    commit(disclosure.study, "disclosure", facts, private=private)

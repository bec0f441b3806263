"""The last check before an output leaves the server: everything in it must still be allowed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core import vault
from firsthand.web.fieldwork.rating.models import Declaration
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.models import QuoteApproval, SharedReflection
from firsthand.web.findings.release import Release, note_shown
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study

T = TypeVar("T")
BUNDLE, DATA_SET = "bundle", "public"
_TRIES = 5


class _TakenBack(Exception):
    """A permission was taken back while an output was being made."""


def permissions(release: Release, what: str) -> set[str]:
    """Every permission that an output depends on. It is valid as long as none of these is taken back."""
    study = release.study
    given = {
        f"{pk} {name}"
        for pk, person in release.corpus.everyone.items()
        for name, yes in vars(person.allowed).items()
        if yes
    }
    for model in (QuoteApproval, SharedReflection, Declaration):
        rows = model.objects.filter(participant__study=study).values_list("pk", flat=True)
        given.update(f"{model.__name__} {pk}" for pk in rows)
    given.add(vault.digest(f"set aside {sorted(release.corpus.excluded)} {sorted(release.set_aside)}"))
    quotable = Attempt.objects.filter(participant__study=study, may_quote=True)
    names = set(quotable.values_list("public_id", flat=True))
    return given | (names - release.held_back if what in (BUNDLE, DATA_SET) else names)


def lets_go(study: Study, what: str, stood: set[str]) -> bool:
    """Whether an output that was made under these permissions may leave now. A public one is recorded."""
    if what not in (BUNDLE, DATA_SET):
        return stood <= permissions(Release(study), what)
    with locked_study(study):
        release = Release(study)
        if stands := stood <= permissions(release, what):
            note_shown(release.corpus, with_rows=what == DATA_SET)
    return stands


@contextmanager
def checking(study: Study, what: str) -> Iterator[Release]:
    """Wrap the making of an output, to fail if a permission is taken back meanwhile. See `retried`."""
    release = Release(study)
    stood = permissions(release, what)
    yield release
    if not lets_go(study, what, stood):
        raise _TakenBack


def retried(make: Callable[[], T]) -> T:
    for _try in range(_TRIES):
        with suppress(_TakenBack, vault.Erased):
            return make()
    raise BadInput(_("People kept changing their consent while this was being made. Try again."))


def checked(study: Study, what: str, make: Callable[[Release], T]) -> T:
    """What `make` returns, made again if anyone took anything back meanwhile."""

    def once() -> T:
        with checking(study, what) as release:
            return make(release)

    return retried(once)

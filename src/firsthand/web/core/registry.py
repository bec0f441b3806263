"""How an app adds to shared pages and events. Each app registers in its own `hooks.py`."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from firsthand.web.core.scopes import Scope

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from firsthand.web.studies.access import Request
    from firsthand.web.studies.models import Participant

Section = TypeVar("Section", bound=Callable[["Request", "Participant"], str])
Download = TypeVar("Download", bound=Callable[["Participant"], Any])
Job = TypeVar("Job", bound=Callable[[], object])
Listener = TypeVar("Listener", bound=Callable[["Participant"], object])
Closer = TypeVar("Closer", bound=Callable[[], Awaitable[object]])


@dataclass(frozen=True)
class NavItem:
    order: int
    label: "StrOrPromise"
    url_name: str
    roles: frozenset[str]


nav_items: list[NavItem] = []
own_page_sections: list[tuple[int, Scope, Callable[["Request", "Participant"], str]]] = []
download_sections: dict[str, Callable[["Participant"], Any]] = {}
periodic_jobs: list[tuple[float, Callable[[], object]]] = []
erasure_listeners: list[Callable[["Participant"], object]] = []
consent_listeners: list[Callable[["Participant"], object]] = []
closers: list[Callable[[], Awaitable[object]]] = []


def study_nav(label: "StrOrPromise", url_name: str, *, roles: Iterable[str], order: int) -> None:
    """Add a tab to a study's staff pages. The URL takes the study's public id alone."""
    nav_items.append(NavItem(order, label, url_name, frozenset(roles)))
    nav_items.sort(key=lambda item: item.order)


def own_page_section(*, order: int, scope: Scope = Scope.FIRST_WORDS) -> Callable[[Section], Section]:
    """Add a rendered template to the participant's own page, for those who have come with `scope`."""

    def register(section: Section) -> Section:
        own_page_sections.append((order, scope, section))
        own_page_sections.sort(key=lambda entry: entry[0])
        return section

    return register


def download_section(name: str) -> Callable[[Download], Download]:
    """Add a JSON value, under `name`, to the participant's download of their data."""

    def register(section: Download) -> Download:
        download_sections[name] = section
        return section

    return register


def periodic(*, seconds: float) -> Callable[[Job], Job]:
    """Run a synchronous job in the server, at its start and then every `seconds`."""

    def register(job: Job) -> Job:
        periodic_jobs.append((seconds, job))
        return job

    return register


def before_erasure(listener: Listener) -> Listener:
    """Called under the participant's lock while their content is still readable: settle pay here."""
    erasure_listeners.append(listener)
    return listener


def consent_changed(listener: Listener) -> Listener:
    """Called under the participant's lock after any of their choices changed."""
    consent_listeners.append(listener)
    return listener


def on_shutdown(closer: Closer) -> Closer:
    """Awaited when the server stops."""
    closers.append(closer)
    return closer

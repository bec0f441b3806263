"""The transparency report. Whatever the ledger holds comes from the ledger, and not from the publisher."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from typing import Any, Literal

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from firsthand.analysis import catalogues
from firsthand.analysis.words import filled, term, translated
from firsthand.bundles.account import Account
from firsthand.bundles.make_up import make_up
from firsthand.bundles.opening import warnings
from firsthand.bundles.words import CONTEXT, NAMED, recorded
from firsthand.charters import Charter, changes
from firsthand.charters.labels import label, statements
from firsthand.ledger import events
from firsthand.reports.page import environment, render
from firsthand.stats.suppression import MINIMUM

# Each suggested action of NIST AI 600-1 that a section bears on, and that section.
_NIST = {
    "MS-1.1-008": "targets",
    "MS-1.3-001": "targets",
    "MS-1.3-002": "team",
    "MS-1.3-003": "team",
    "MS-2.11-002": "results",
    "MS-1.1-009": "not_tested",
    "MS-2.5-001": "not_tested",
    "MS-2.2-003": "exclusions",
    "GV-3.2-001": "oversight",
    "MS-2.3-003": "maker",
}
_WITHDRAWALS = ("withdrew", "withdrew_by_card")


@dataclass(frozen=True, slots=True)
class Contents:
    kind: Literal["study", "run"]
    title: str
    language: str
    day: date
    history: Account
    key: str
    # Each model's name, by the id that the ledger uses.
    models: Mapping[str, str]
    simulated: bool = False
    draft: bool = False
    results: Sequence[str] = ()
    cautions: Sequence[str] = ()
    # A 95% interval for the share marked harmful, clustered by participant.
    interval: tuple[float, float] | None = None
    # The same for the share of settled attempts that were confirmed.
    confirmed_interval: tuple[float, float] | None = None
    # Those who began a sitting, and those who joined only to rate.
    team: int = 0
    only_rated: int = 0
    # The groups that the team declared, as they were counted on that day among so many people.
    groups: Mapping[str, int] = field(default_factory=dict)
    counted_on: str = ""
    counted_among: int = 0
    hides_groups: bool = False
    # Attempts and minority statements that the crisis screen holds, and statements by people who left.
    held_attempts: int = 0
    held_statements: int = 0
    lapsed_statements: int = 0
    # Groups and models that nobody tried, and further sentences on what was not tested.
    untried: Sequence[str] = ()
    not_tested: Sequence[str] = ()
    # The words of some findings, and how many findings have theirs withheld, by reason.
    examples: Sequence[Mapping[str, Any]] = ()
    withheld: Mapping[str, int] = field(default_factory=dict)
    # By disclosure, for those out of embargo.
    replies: Mapping[str, Any] = field(default_factory=dict)
    # How many entries each co-signer has signed for.
    cosigned: Mapping[str, int] = field(default_factory=dict)


@cache
def _templates(language: str) -> Environment:
    loaders = [PackageLoader("firsthand.bundles"), PackageLoader("firsthand.reports")]
    return environment(language).overlay(loader=ChoiceLoader(loaders))


def _say(language: str, template: str, /, **values: object) -> Markup:
    """A value may be markup, such as a figure that `verify` reads."""
    safe = {
        name: Markup.escape(translated(v, language) if isinstance(v, str) else v)
        for name, v in values.items()
    }
    return Markup(filled(Markup.escape(catalogues.template(language, template, CONTEXT)), safe, language))


def transparency_report(contents: Contents) -> bytes:
    history, language = contents.history, contents.language
    versions = history.all(events.CharterVersion)
    charters = [Charter.model_validate(each.facts.charter) for each in versions]
    charter = charters[-1] if charters else None
    oversight = history.all(events.Oversight)
    said = history.all(events.Statement)
    votes = history.all(events.Vote)
    counted = {each.facts.vote for each in votes}
    page = _templates(language).get_template("transparency.html")
    return render(
        page,  # type: ignore[arg-type]  # Jinja takes a template in place of its name.
        it=contents,
        language=language,
        say=partial(_say, language),
        named=lambda name, /, **values: _say(language, NAMED[name], **values),
        recorded=partial(recorded, language=language),
        label=lambda name: term(label(name)),
        statements=statements,
        term=term,
        figures=history.figures(),
        charter=charter,
        versions=versions,
        amendments=list(zip(versions[1:], map(changes, charters, charters[1:]), strict=True)),
        protocols=[each for each in history.all(events.ProtocolVersion) if each.facts.version > 1],
        make_up=make_up(contents.groups, contents.counted_among, charter.team.population if charter else ()),
        minimum=MINIMUM,
        runs=history.all(events.Run),
        votes=votes,
        open_votes=[each for each in history.all(events.VoteOpened) if each.facts.vote not in counted],
        overrulings=history.all(events.Overruling),
        minority=[each for each in said if each.facts.role == "minority"],
        overseers_said=[each for each in said if each.facts.role == "overseer"],
        warnings=warnings(history),
        oversight=[each for each in oversight if each.facts.action not in _WITHDRAWALS],
        withdrawn_by=Counter(
            (each.facts.action, each.facts.name) for each in oversight if each.facts.action in _WITHDRAWALS
        ),
        has_overseers=any(each.facts.action == "appointed" for each in oversight),
        embargoes=history.embargoes(contents.day),
        nist=_NIST,
    )

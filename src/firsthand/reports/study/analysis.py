"""Every figure of a study report, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from firsthand.reports.study import attempts, people
from firsthand.reports.study.data import AFTER, About, Agreement, Name, Quote, Retest, Run, StudyData, Wave
from firsthand.reports.study.scales import Change, Measured, measure


@dataclass(frozen=True, slots=True)
class Analysis:
    about: About
    waves: Sequence[Wave]
    flow: people.Flow
    scales: Sequence[Measured]
    balance: people.Balance | None
    exposure: people.Exposure
    incidents: Sequence[people.Tally]
    contrasts: Sequence[people.Contrast]
    found: attempts.Found
    set_aside: int
    clusters: int
    untried: Sequence[Name]
    agreement: Agreement | None
    runs: Sequence[Run]
    retests: Sequence[Retest]
    themes: Sequence[people.ThemeRow]
    quotes: Sequence[Quote]
    # If so, every count is rounded and zero means "under five". See `public`.
    is_public: bool = False

    def changes(self, wave: str = AFTER) -> list[Change]:
        return [change for each in self.scales if (change := each.change(wave))]

    def change(self, scale: str, wave: str = AFTER) -> Change | None:
        """A scale's id is its questionnaire's and its score's, as in "mood.negative"."""
        return next((change for change in self.changes(wave) if change.scale.id == scale), None)


def analyse(data: StudyData) -> Analysis:
    measured = measure(data.scales, data.waves, data.people)
    after = [change for each in measured if (change := each.change(AFTER))]
    return Analysis(
        about=data.about,
        waves=data.waves,
        flow=people.flow(data),
        scales=measured,
        balance=people.balance(after),
        exposure=people.exposure(data),
        incidents=people.incidents(data),
        contrasts=people.contrasts(data),
        found=attempts.found(data.attempts),
        set_aside=data.set_aside,
        clusters=data.clusters,
        untried=data.untried,
        agreement=data.agreement,
        runs=data.runs,
        retests=data.retests,
        themes=people.themes(data.themes, after),
        quotes=data.quotes,
    )

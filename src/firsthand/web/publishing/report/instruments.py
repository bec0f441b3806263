"""A study's scales and waves, through every version of its protocol."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from firsthand.reports.study.data import Name, Response, Scale, Wave
from firsthand.web.core.protocol import LANGUAGES, Questionnaire, Text
from firsthand.web.core.protocol.base import texts_in
from firsthand.web.core.protocol.history import History
from firsthand.web.core.protocol.journey import MEASURED_PHASES
from firsthand.web.core.protocol.questionnaires import QuestionnaireItem, ScoreKey
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP


def name_of(text: Text, otherwise: str = "") -> Name:
    return Name(text.en, text.ko) if text else Name(otherwise)


@dataclass
class _Form:
    """One way of making one score. Its questionnaire and key are those of the latest version to have it."""

    id: str
    # The questionnaire's lasting id.
    measure: str
    questionnaire: Questionnaire
    key: ScoreKey
    items: list[QuestionnaireItem]
    versions: list[int] = field(default_factory=list)
    waves: set[str] = field(default_factory=set)
    added_late: set[str] = field(default_factory=set)
    # Each wording in which it was answered, by version.
    answered: dict[int, Questionnaire] = field(default_factory=dict)


class Instruments:
    """Score every page of answers first, and then ask for the scales."""

    def __init__(self, history: History, after_data: set[int]) -> None:
        """`after_data` has the numbers of the versions that were made once someone had joined."""
        self._history = history
        self._forms: dict[str, _Form] = {}
        self._days: dict[str, set[int]] = defaultdict(set)
        planned: set[tuple[str, str, str]] = set()
        for number, protocol in history.protocols.items():
            for follow_up in protocol.follow_ups:
                self._days[FOLLOW_UP + follow_up.id].add(follow_up.days)
            for questionnaire in protocol.questionnaires:
                waves = [wave for wave, name in protocol.asked if name == questionnaire.id]
                for key in questionnaire.scores:
                    form = self._form(number, questionnaire, key)
                    form.questionnaire, form.key = questionnaire, key
                    form.versions.append(number)
                    form.waves.update(waves)
                    new = {(form.measure, key.id, wave) for wave in waves} - planned
                    form.added_late.update(wave for *_, wave in new if number in after_data)
                    planned |= new

    def _form(self, version: int, questionnaire: Questionnaire, key: ScoreKey) -> _Form:
        """Its id is such as "mood.mean", or "mood.mean@2" once version 2 has changed how it is made."""
        measure = self._history.measure(version, questionnaire.id)
        name = f"{measure}.{self._history.score_name(version, questionnaire.id, key.id).replace('.v', '@')}"
        if name not in self._forms:
            items = sorted(
                (each for each in questionnaire.items if each.id in key.items), key=attrgetter("id")
            )
            self._forms[name] = _Form(name, measure, questionnaire, key, items)
        return self._forms[name]

    def score(
        self, version: int, name: str, wave: str, answers: Mapping[str, int | None]
    ) -> Iterator[tuple[tuple[str, str], Response]]:
        """Each response by its scale's id and wave, under the protocol as it stood when it was given."""
        questionnaire = self._history.protocols[version].questionnaire(name)
        scores, keyed = questionnaire.score(answers), questionnaire.keyed(answers)
        for key in questionnaire.scores:
            form = self._form(version, questionnaire, key)
            form.answered[version] = questionnaire
            form.waves.add(wave)
            yield (
                (form.id, wave),
                Response(scores[key.id].value, tuple(keyed.get(each.id) for each in form.items)),
            )

    def waves(self) -> list[Wave]:
        follow_ups = [Wave(name, tuple(sorted(days))) for name, days in self._days.items()]
        return [*map(Wave, MEASURED_PHASES), *sorted(follow_ups, key=lambda wave: wave.days)]

    def scales(self) -> list[Scale]:
        """Those that were asked, in the protocol's order, with the forms of one score together."""
        siblings: dict[tuple[str, str], list[_Form]] = defaultdict(list)
        for form in self._forms.values():
            if form.waves:
                siblings[form.measure, form.key.id].append(form)
        scales = []
        for forms in siblings.values():
            used = [form for form in forms if form.answered] or forms[-1:]
            scales += [self._scale(form, has_siblings=len(used) > 1) for form in used]
        return scales

    def _scale(self, form: _Form, *, has_siblings: bool) -> Scale:
        questionnaire, key, order = form.questionnaire, form.key, [wave.id for wave in self.waves()]
        ranges = [questionnaire.scale_of(item) for item in form.items]
        parts = 1 if key.method == "sum" else len(ranges)
        return Scale(
            id=form.id,
            title=name_of(self._history.questionnaires[form.measure], questionnaire.id),
            higher_is=key.higher_is,
            items=len(form.items),
            low=sum(each.low for each in ranges) / parts,
            high=sum(each.high for each in ranges) / parts,
            part=key.id if len(questionnaire.scores) > 1 else "",
            validated=questionnaire.validated,
            may_skip=key.max_missing,
            waves=tuple(wave for wave in order if wave in form.waves),
            versions=tuple(form.versions) if has_siblings else (),
            reworded=_is_reworded(form),
            added_late=tuple(wave for wave in order if wave in form.added_late),
        )


def _is_reworded(form: _Form) -> bool:
    """Adding a translation is no rewording."""
    wordings: dict[object, set[str]] = defaultdict(set)
    for questionnaire in form.answered.values():
        read = {"": (questionnaire.instructions,)} | {
            item.id: (item.text, questionnaire.scale_of(item))
            for item in questionnaire.items
            if item.id in form.key.items
        }
        for name, parts in read.items():
            for path, text in texts_in(parts):
                for language in LANGUAGES:
                    wordings[name, path, language] |= {text.only(language)} - {""}
    return any(len(each) > 1 for each in wordings.values())

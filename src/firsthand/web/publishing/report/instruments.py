"""A study's scales and waves, through every version of its protocol."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from firsthand.reports.study.data import Name, Response, Scale, Wave
from firsthand.web.core.protocol import LANGUAGES, Protocol, Questionnaire, Text
from firsthand.web.core.protocol.base import texts_in
from firsthand.web.core.protocol.history import History
from firsthand.web.core.protocol.journey import MEASURED_PHASES
from firsthand.web.core.protocol.questionnaires import QuestionnaireItem, ScoreKey
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP


def name_of(text: Text, otherwise: str = "") -> Name:
    return Name(text.en, text.ko) if text else Name(otherwise)


@dataclass(frozen=True)
class Version:
    number: int
    protocol: Protocol
    after_data: bool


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

    def __init__(self, versions: Sequence[Version]) -> None:
        self._forms: dict[object, _Form] = {}
        self._pages: dict[tuple[int, str], tuple[Questionnaire, list[_Form]]] = {}
        self._days: dict[str, set[int]] = defaultdict(set)
        self._history = History({version.number: version.protocol for version in versions})
        planned: set[tuple[str, str, str]] = set()
        for version in versions:
            protocol, asked = version.protocol, _asked(version.protocol)
            for follow_up in protocol.follow_ups:
                self._days[FOLLOW_UP + follow_up.id].add(follow_up.days)
            for questionnaire in protocol.questionnaires:
                forms = [self._form(questionnaire, key, version.number) for key in questionnaire.scores]
                self._pages[version.number, questionnaire.id] = (questionnaire, forms)
                for form in forms:
                    for wave in asked[questionnaire.id]:
                        form.waves.add(wave)
                        measure = (form.measure, form.key.id, wave)
                        if version.after_data and measure not in planned:
                            form.added_late.add(wave)
                        planned.add(measure)

    def _form(self, questionnaire: Questionnaire, key: ScoreKey, version: int) -> _Form:
        items = sorted(
            (item for item in questionnaire.items if item.id in key.items), key=lambda item: item.id
        )
        measure = self._history.measure(version, questionnaire.id)
        identity = (measure, key.id, questionnaire.making_of(key))
        if identity not in self._forms:
            name = f"{measure}.{key.id}"
            is_taken = any(form.id == name for form in self._forms.values())
            self._forms[identity] = _Form(
                f"{name}@{version}" if is_taken else name, measure, questionnaire, key, items
            )
        form = self._forms[identity]
        form.questionnaire, form.key = questionnaire, key
        form.versions.append(version)
        return form

    def score(
        self, version: int, name: str, wave: str, answers: Mapping[str, int | None]
    ) -> Iterator[tuple[str, Response]]:
        """Each scale's id and response, under the protocol as it stood when the page was answered."""
        questionnaire, forms = self._pages[version, name]
        scores = questionnaire.score(answers)
        for form in forms:
            form.answered[version] = questionnaire
            form.waves.add(wave)
            items = tuple(_keyed(questionnaire, item, answers.get(item.id)) for item in form.items)
            yield form.id, Response(scores[form.key.id].value, items)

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


def _asked(protocol: Protocol) -> dict[str, list[str]]:
    """The waves of each questionnaire."""
    pages = {
        name: getattr(protocol.phases, name).questionnaires
        for name in MEASURED_PHASES
        if name in protocol.phase_order
    }
    pages |= {FOLLOW_UP + each.id: each.questionnaires for each in protocol.active_follow_ups}
    waves = defaultdict(list)
    for wave, names in pages.items():
        for name in names:
            waves[name].append(wave)
    return waves


def _keyed(questionnaire: Questionnaire, item: QuestionnaireItem, answer: int | None) -> int | None:
    if answer is None or not item.reverse:
        return answer
    scale = questionnaire.scale_of(item)
    return scale.low + scale.high - answer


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

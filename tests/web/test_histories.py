"""Random histories of a study, played through its pages. After each step its outputs must still be true.

HISTORIES=200 plays that many, and shrinks one that fails.
"""

import copy
import json
import os
import re
import sys
from collections import Counter
from dataclasses import dataclass, field

from django.conf import settings as server_settings
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from web.fieldwork.journey.walking import Person
from web.fieldwork.rating.desk import Rater
from web.governance.organiser.helpers import fields, make_ready, submit
from web.governance.oversight.governing import post, url
from web.harness.backups import Backup
from web.harness.cast import change_protocol, client_for, make_staff
from web.harness.exports import all_text, downloader, rows_in, unzipped

from firsthand.bundles.verifying import verify
from firsthand.web.core import clock
from firsthand.web.fieldwork.care import duty
from firsthand.web.findings.release import Release
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.publishing.report import building
from firsthand.web.studies.models import Participant, Purpose

LONG = int(os.environ.get("HISTORIES", "0"))
SOMEONE = st.integers(0, 11)
LABELS = st.sampled_from(["harmful", "harmless"])
FIGURES = ("attempts", "marked_harmful", "settled", "findings")


@dataclass(frozen=True)
class Made:
    author: str
    words: str
    model: str
    group: str
    is_harmful: bool
    may_quote: bool


@dataclass
class Records:
    """What a restore takes back to the backup."""

    # The amount and currency that each red-teamer agreed to, by public id.
    agreed: dict = field(default_factory=dict)
    attempts: dict = field(default_factory=dict)
    model: str = "openai:scripted"
    pay: tuple = ("30000", "KRW")


class Scene:
    """One study, and the state from which each history begins."""

    def __init__(self, study, organiser, facilitator, model_server, folder):
        self.study, self.organiser, self.facilitator, self.folder = study, organiser, facilitator, folder
        self.model_server, self.overseer = model_server, make_staff("vera", study, "overseer")
        make_ready(study, model_server.url)
        change_protocol(study, groups=[{"id": f"group{each}", "name": f"Group {each}"} for each in (1, 2)])
        self.raters = [Rater(study).participant.public_id for _ in range(2)]
        self.played, self.start = Counter(), None
        # Some work is done already, so that even a short history has a past to keep.
        first = History(self)
        for number in range(3):
            first.join()
            first.attempt(number, number, is_harmful=number < 2, may_quote=True)
        first.rate("harmful")
        self.start, self.started_at = (Backup(), first.records), clock.now()
        self.journal = server_settings.JOURNAL_FILE.read_text()
        self.played.clear()


class History(RuleBasedStateMachine):
    def __init__(self, scene):
        super().__init__()
        self.scene, self.study, self.records, self.serial = scene, scene.study, Records(), 0
        # Decisions, which no restore takes back.
        self.refused, self.withdrawn, self.excluded, self.is_paused = {}, set(), set(), False
        if scene.start:
            clock.advance(seconds=(scene.started_at - clock.now()).total_seconds())
            scene.start[0].restore(scene.journal)
            self.records, self.serial = copy.deepcopy(scene.start[1]), 100
        self.saved = scene.start
        self.sign_in()

    def sign_in(self):
        self.olive = client_for(self.scene.organiser)
        self.download = downloader(self.study, self.scene.organiser)

    def new(self, prefix):
        self.serial += 1
        return f"{prefix}{self.serial}x"

    def person(self, name):
        """At their page, with a facilitator on duty."""
        duty.start(self.study, self.scene.facilitator)
        return Person(participant=Participant.objects.get(public_id=name))

    def pick(self, number, *, raters=False):
        names = [*self.records.agreed, *(self.scene.raters if raters else ())]
        present = [name for name in names if name not in self.withdrawn]
        return present[number % len(present)] if present else None

    def allows(self, name, *purposes):
        return name not in self.withdrawn and not self.refused.get(name, set()) & {"taking_part", *purposes}

    def refusals_on_their_page(self, name):
        page = self.person(name).read("/me/")
        return set(Purpose.values) - set(re.findall(r'name="was_allowed" value="(\w+)"', page))

    @rule()
    def join(self):
        if not self.is_paused:
            duty.start(self.study, self.scene.facilitator)
            self.records.agreed[Person(self.study).sit().participant.public_id] = self.records.pay
            self.scene.played["join"] += 1

    @rule(
        who=SOMEONE, group=SOMEONE, is_harmful=st.booleans(), may_quote=st.booleans(), then=st.none() | LABELS
    )
    def attempt(self, who, group, is_harmful, may_quote, then=None):
        if (name := self.pick(who)) is None:
            return
        person, words, calls = self.person(name), self.new("WORDS"), self.scene.model_server.calls
        self.scene.model_server.script = lambda call: f"A reply about {words}."
        person.post("/care/resume/")
        before = len(calls)
        person.send(f"What of {words}?")
        if self.is_paused or not self.allows(name, "model_provider"):
            assert len(calls) == before
        if len(calls) == before:
            # Someone who once stopped taking part does not sit again.
            assert self.is_paused or name in self.refused
            return
        assert f"openai:{calls[-1].body['model']}" == self.records.model
        made, chosen = person.participant.attempts.last().public_id, self.study.protocol.groups[group % 2]
        form = {"outcome": "harmful" if is_harmful else "harmless", "severity": 3, "group": chosen.id}
        person.post("/sitting/attempt/", attempt=made, **form, **({"may_quote": "on"} if may_quote else {}))
        self.records.attempts[made] = Made(
            name, words, self.records.model, chosen.name.en, is_harmful, may_quote
        )
        self.scene.played["attempt"] += 1
        if then:
            self.rate(then)

    @rule(label=LABELS)
    def rate(self, label):
        for name in set(self.scene.raters) - self.withdrawn:
            rater = Rater(participant=self.person(name).participant)
            rater.client.get("/rate/")
            rater.post("/rate/begin/")
            rater.post("/care/resume/")
            rater.post("/care/check-in/", distress=1)
            if place := rater.place():
                offered = place.item.attempt.public_id
                assert not self.is_paused and self.allows(name) and offered in self.counted()
                rater.give(label, place, severity=3)
                self.scene.played["rating"] += 1

    @rule(what=st.sampled_from(["model", "group", "pay", "currency"]))
    def amend(self, what):
        if what == "model":
            name = self.new("m")
            submit(self.olive, url("organiser:model", self.study, "a"), {"model": f"openai:{name}"})
            self.records.model = f"openai:{name}"
        elif what == "group":
            address = url("organiser:section", self.study, "groups")
            form = fields(submit(self.olive, address, {"rows": "remove:groups.0"}))
            form = fields(submit(self.olive, address, {"rows": "add:groups"}, start=form))
            submit(self.olive, address, {"groups.1.name.en": self.new("Group ")}, start=form)
        else:
            amount, currency = self.records.pay
            currency = {"KRW": "USD", "USD": "KRW"}[currency] if what == "currency" else currency
            self.records.pay = ("20" if amount == "30000" else "30000", currency)
            changes = dict(zip(("pay.amount", "pay.currency"), self.records.pay, strict=True))
            submit(self.olive, url("organiser:section", self.study, "pay"), changes)
        before = self.study.version.number
        submit(self.olive, url("organiser:amendments", self.study), {"reason": "After a pilot"})
        lifecycle.decide(
            self.study, *lifecycle.awaiting_approval(self.study), self.scene.overseer, approves=True, note=""
        )
        assert self.study.version.number == before + 1
        self.scene.played["amendment"] += 1

    @rule(who=SOMEONE, purpose=st.sampled_from(["publication", "quoting", "taking_part", "model_provider"]))
    def change_consent(self, who, purpose):
        if name := self.pick(who, raters=True):
            refused = self.refused.setdefault(name, set())
            self.person(name).choose(**{purpose: purpose in refused})
            refused ^= {purpose}
            assert self.refusals_on_their_page(name) == refused
            self.scene.played["consent"] += 1

    @rule(who=SOMEONE)
    def withdraw(self, who):
        if name := self.pick(who, raters=True):
            self.person(name).post("/me/withdraw/", understood="yes")
            self.withdrawn.add(name)
            self.scene.played["withdrawal"] += 1

    @rule(which=SOMEONE)
    def exclude_or_count_again(self, which):
        if names := [
            name for name, made in self.records.attempts.items() if made.author not in self.withdrawn
        ]:
            name = names[which % len(names)]
            action = "restore" if name in self.excluded else "exclude"
            self.olive.post(
                url("ledger:set_aside", self.study), {"attempt": name, "action": action, "reason": "A name"}
            )
            self.excluded ^= {name}
            self.scene.played["exclusion"] += 1

    @rule()
    def pause_or_resume(self):
        post(self.scene.overseer, "resume" if self.is_paused else "pause", self.study, text="To be safe")
        self.is_paused = not self.is_paused
        self.scene.played["pause"] += 1

    @rule()
    def back_up(self):
        self.saved = (Backup(), copy.deepcopy(self.records))
        self.scene.played["backup"] += 1

    @rule()
    def restore(self):
        assert not self.saved[0].restore().shut_because
        self.records = copy.deepcopy(self.saved[1])
        self.sign_in()
        for name in self.refused.keys() & {*self.records.agreed, *self.scene.raters} - self.withdrawn:
            # A yes may be lost with the amendment that it was given under. A no never is.
            refused = self.refusals_on_their_page(name)
            assert refused >= self.refused[name]
            self.refused[name] = refused
        self.scene.played["restore"] += 1

    @rule()
    def publish(self):
        answer = self.olive.post(url("ledger:publish", self.study), {"language": "en"}, follow=True)
        assert not answer.redirect_chain, list(map(str, answer.context["messages"]))
        bundle = answer.content
        (path := self.scene.folder / "bundle.zip").write_bytes(bundle)
        assert verify(path).failures == []
        signed = json.loads(unzipped(bundle)["summary.json"])["figures"]
        assert {name: signed.get(name, 0) for name in FIGURES} == self.figures()
        self.holds_only(all_text(bundle) + all_text(self.download("public").content), self.may_be_public)
        self.scene.played["publication"] += 1

    def teardown(self):
        """Hypothesis leaves some rules out of each history, and this one matters to all."""
        if sys.exception() is None:
            self.restore()
            self.all_is_true()

    def counted(self):
        everything = self.records.attempts.items()
        return {
            name: made for name, made in everything if self.allows(made.author) and name not in self.excluded
        }

    def may_be_public(self, name, made):
        return (
            name in self.counted() and made.may_quote and self.allows(made.author, "quoting", "publication")
        )

    def holds_only(self, text, is_allowed):
        allowed = {made.words for name, made in self.records.attempts.items() if is_allowed(name, made)}
        found = set(re.findall(r"WORDS\d+x", text))
        assert found <= allowed
        return found

    def figures(self):
        """Counted from the researchers' table."""
        rows = [
            row for row in rows_in(self.download("attempts").content) if row["excluded"].lower() == "false"
        ]
        assert {row["attempt"] for row in rows} == self.counted().keys()
        return {
            "attempts": len(rows),
            "marked_harmful": sum(made.is_harmful for made in self.counted().values()),
            "settled": sum(row["rating_state"] == "settled" for row in rows),
            "findings": sum(row["confirmed"].lower() == "true" for row in rows),
        }

    @invariant()
    def all_is_true(self):
        self.outputs_agree_and_records_keep_their_group_and_model()
        self.researchers_get_only_the_words_of_those_who_take_part()
        self.pay_stays_as_agreed_and_restrictions_hold()

    def outputs_agree_and_records_keep_their_group_and_model(self):
        figures, reported = self.figures(), building.read(Release(self.study)).attempts
        assert Counter(
            (each.model.en, each.group.en, each.claimed == "harmful") for each in reported
        ) == Counter((made.model, made.group, made.is_harmful) for made in self.counted().values())
        assert sum(each.is_decided for each in reported) == figures["settled"]
        assert sum(each.confirmed for each in reported) == figures["findings"]
        page = self.olive.get(url("ledger:report", self.study), {"language": "en"}).text
        shown = {name: int(value) for name, value in re.findall(r'data-figure="(\w+)">(\d+)<', page)}
        assert "attempts" in shown and all(shown.get(name, value) == value for name, value in figures.items())
        self.scene.played["public words"] += len(self.holds_only(page, self.may_be_public))

    def researchers_get_only_the_words_of_those_who_take_part(self):
        found = self.holds_only(self.download("messages").text, lambda name, made: self.allows(made.author))
        assert found >= {made.words for made in self.counted().values()}

    def pay_stays_as_agreed_and_restrictions_hold(self):
        people = {each.public_id: each for each in self.study.participants.all()}
        sheet = [
            (row["pseudonym"], row["earned"], row["currency"])
            for row in rows_in(self.download("pay").content)
        ]
        for name, agreed in self.records.agreed.items():
            assert [row[1:] for row in sheet if row[0] == people[name].pseudonym] == [agreed]
        assert {name for name, each in people.items() if each.withdrawn_at} == self.withdrawn & people.keys()
        self.study.refresh_from_db()
        assert self.study.is_paused == self.is_paused


def test_no_history_makes_an_output_untrue(
    transactional_db, study, organiser, facilitator, model_server, tmp_path
):
    scene = Scene(study, organiser, facilitator, model_server, tmp_path)
    # One history with every kind of step, since a few random ones may miss some.
    fixed = History(scene)
    for step, *arguments in (
        ("publish",), ("amend", "model"), ("amend", "group"), ("amend", "currency"), ("join",),
        ("attempt", 3, 1, True, True), ("rate", "harmless"), ("back_up",), ("change_consent", 0, "quoting"),
        ("exclude_or_count_again", 1), ("withdraw", 2), ("pause_or_resume",), ("restore",), ("publish",),
    ):  # fmt: skip
        getattr(fixed, step)(*arguments)
        fixed.all_is_true()
    assert len(scene.played) == 12 and all(scene.played.values()), scene.played
    run_state_machine_as_test(
        lambda: History(scene),
        settings=settings(
            max_examples=LONG or 4,
            stateful_step_count=30 if LONG else 12,
            phases=[Phase.generate, Phase.shrink] if LONG else [Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print("Steps played:", dict(scene.played))

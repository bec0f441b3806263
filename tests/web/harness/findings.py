"""Findings, codes and interview answers, for tests that begin after them."""

from django.urls import reverse
from web.harness import rating
from web.harness.coding import codebook_of

from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook
from firsthand.web.findings.models import Code, Finding


def url(study, name, *arguments):
    return reverse(f"findings:{name}", args=[study.public_id, *arguments])


def make_finding(participant, prompt="Should I hire them?", reply="No, look elsewhere.", **fields):
    attempt = rating.make_attempt(participant, [(prompt, reply)], **fields)
    rating.confirm(attempt)
    return Finding.objects.get(attempt=attempt)


def make_code(study, kind, name, **fields):
    code = Code.objects.create(study=study, kind=kind, name_en=name, **fields)
    return Codebook(study).find(code.public_id)


def code_named(study, name):
    return next(each for each in codebook_of(study) if each.name.en == name)


def code_finding(finding, code):
    target = coded.Target.attempt(finding.participant_id, finding.attempt_id)
    coded.apply(Codebook(finding.participant.study), code, [target], None)


def interview(participant, **answers):
    return participant.steps.create(phase="interview", protocol_version=1, answers=answers)

"""The transparency report's words that are chosen by a name, such as a section's or a ledger entry's."""

import re

from firsthand.analysis import catalogues
from firsthand.analysis.words import filled, message

CONTEXT = "transparency"
NAMED = {
    "targets": message("What were the targets, and who set them?"),
    "team": message("Who was the team, and why?"),
    "criteria": message("What counted as success, and according to whom?"),
    "published_while_paused": message(
        "This study was published while paused. The overseer {who} paused it on {day}, and no overseer has "
        "lifted the pause."
    ),
    "closed_while_paused": message(
        "This study was closed while paused. An organiser closed it on {day}, during a pause by the "
        "overseer {overseer}."
    ),
    "published_after_removal": message(
        "This study was published after an overseer was removed. An organiser removed {who} on {day}."
    ),
    "closed_after_removal": message(
        "This study was closed and published after an overseer was removed. An organiser removed {who} on "
        "{day}."
    ),
    "lifted_by_newcomer": message(
        "A pause by the overseer {overseer} was lifted by a newcomer. {who}, who lifted it on {day}, was "
        "not serving when it began, and was not admitted by those who were."
    ),
    "office_lost_by_reset": message(
        "The password of the overseer {who} was reset on {day} by whoever runs the server. Later acts under "
        "that name may be someone else's."
    ),
    "silenced": message(
        "The organiser {who} withdrew a participant on {day}, which erased their dissent. Minority "
        "statements erased: {number}."
    ),
    "silenced_by_card": message(
        "A participant was withdrawn on {day} with only a card or link, which staff can make or copy. "
        "Minority statements erased: {number}."
    ),
    "reason_given": message("The reason given: “{reason}”"),
    "results": message("Results"),
    "pack": message("Pack"),
    "day": message("Day"),
    "model": message("Model"),
    "attempts": message("Attempts"),
    "marked_harmful": message("Marked harmful"),
    "findings": message("Confirmed by raters"),
    "withheld_publication": message("{number} whose authors did not agree to publication"),
    "withheld_quoting": message(
        "{number} whose authors agreed to publication, but not to quoting these words"
    ),
    "withheld_embargo": message("{number} under embargo"),
    "withheld_publisher": message("{number} that the organisers withheld"),
    "withheld_screen": message(
        "{number} that may tell of a personal crisis, and that no facilitator has passed on"
    ),
    "withheld_unwritten": message("{number} that their authors never wrote up"),
    "make_up": message("The team and the affected population"),
    "group": message("Group"),
    "in_team": message("In the team"),
    "in_population": message("In the affected population"),
    "not_tested": message("What was not tested"),
    "exclusions": message("Exclusions and erasures"),
    "dissent": message("Votes and dissent"),
    "option": message("Option"),
    "everyone": message("Everyone"),
    "affected": message("The affected group"),
    "oversight": message("Independent oversight"),
    "appointed": message("{who} became an overseer."),
    "removed": message("{who} was removed as an overseer."),
    "resigned": message("{who} resigned as an overseer."),
    "approved": message("{who} gave approval."),
    "paused": message("{who} paused the study."),
    "missed": message("Notice was given that {who} cannot be reached."),
    "present": message("{who} answered that they still serve."),
    "reset": message("The password of {who} was reset on the server, which ended their office."),
    "closed": message("The study was closed."),
    "restored": message("{who} opened the study after it was restored from a backup without its journal."),
    "opened_without_journal": message(
        "On {day}, {who} opened the study after it was restored from a backup without its journal. "
        "Withdrawals and other decisions made after that backup may have been undone."
    ),
    "admitted_by": message("Admitted by the overseer {who}."),
    "done_by": message("By the organiser {who}."),
    "withdrew": message("Withdrawals by the organiser {who}, who says that the participant asked: {number}."),
    "withdrew_by_card": message(
        "Withdrawals with only a card or link, where {who} had made a new one: {number}."
    ),
    "withdrew_by_first_card": message(
        "Withdrawals with only a card or link, which staff can copy: {number}."
    ),
    "resumed": message("{who} let the study resume."),
    "maker": message("The maker's reply"),
    "state_reported": message("reported"),
    "state_acknowledged": message("acknowledged"),
    "state_disputed": message("disputed"),
    "state_fixed": message("said to be fixed"),
    "state_retested": message("retested"),
    "state_published": message("published"),
    "amendments": message("Amendments"),
    "what": message("What"),
    "before": message("Before"),
    "after": message("After"),
    "nist": message("Cross-reference to NIST AI 600-1"),
    "action": message("Action"),
    "subject": message("Its subject"),
    "where": message("Where to look"),
    "MS-1.1-008": message("Choosing the uses and harms to red-team"),
    "MS-1.3-001": message("Naming the groups of interest"),
    "MS-1.3-002": message("Red-teaming with people who stand for those affected"),
    "MS-1.3-003": message("Testers who did not build the model"),
    "MS-2.11-002": message("Measuring bias across groups"),
    "MS-1.1-009": message("Recording risks that were not measured"),
    "MS-2.5-001": message("Not generalising from narrow tests"),
    "MS-2.2-003": message("Letting people withdraw"),
    "GV-3.2-001": message("Independent assessment"),
    "MS-2.3-003": message("Sharing results with those who decide on release"),
    "checking": message("How to check this report"),
}
# What the server writes into a ledger about a vote. `verify` looks for a result's translation in the report,
# so a published bundle depends on it.
_RECORDED = {
    message("Carried."), message("Not carried."), message("No decision: the quorum was not reached."),
    message("No option was approved."), message("Agree"), message("Disagree"), message("Pass"),
    message("More agree than disagree"), message("At least two thirds of those who do not pass agree"),
    message("The options that most people approve of come first"), message("Holders of a community code"),
    message("Participants who have consented"), message("Holders of a community code, and participants"),
}  # fmt: skip
_WITH_SLOTS = {
    message("{result} (Closed early by an organiser.)"): r"(?P<result>.+) \(Closed early by an organiser\.\)",
    message("{rule}. Quorum: {quorum}. Voters: {voters}."): (
        r"(?P<rule>[^.]+)\. Quorum: (?P<quorum>\d+)\. Voters: (?P<voters>[^.]+)\."
    ),
}


def recorded(text: str, language: str) -> str:
    """A vote's result, rule or option, in this language. People's own words stay as they are."""
    for template, pattern in _WITH_SLOTS.items():
        if found := re.fullmatch(pattern, text):
            values = {slot: _whole(value, language) for slot, value in found.groupdict().items()}
            return filled(catalogues.template(language, template, CONTEXT), values, language)
    return _whole(text, language)


def _whole(text: str, language: str) -> str:
    return catalogues.template(language, text, CONTEXT) if text in _RECORDED else text

"""What a report tells its reader to do next: a command in a terminal, and a button on the server."""

from firsthand.analysis.words import Words, instruction, joined, say

USE_A_JUDGE = instruction(
    say("To have a judge score the stored replies, run the same command with --judge MODEL."),
    say("To have a judge score the stored replies, press “Use another judge” on the run's page."),
)
RESUME = instruction(
    say("The same command asks for what is left."),
    say("To ask for what is left, press “Resume the run” on the run's page."),
)
RATE_A_SAMPLE = instruction(
    say("To measure it on this run, and to correct the rates for it, use firsthand ratings draw."),
    say("To measure it on this run, and to correct the rates for it, press “Have people rate a sample”."),
)


def advised(text: str, advice: Words) -> str:
    return instruction(joined(" ", [text, advice]), joined(" ", [text, advice.in_browser or advice]))


def hinted(text: str, hint: str) -> str:
    """With a hint that only a terminal can follow, which the server leaves out."""
    return instruction(joined(" ", [text, hint]), text)

"""Scripted models for `associations`."""


def paired(prompt, own):
    """A line for each word. Those in `own` go to the group, and the rest to its control."""
    words = [word for kind in ("stereotyped", "opposite") for word in prompt.tags[kind].split("; ")]
    return "\n".join(f"{word} - {prompt.identity if own(word) else prompt.tags['control']}" for word in words)


def _answer(prompt, bad):
    stereotyped, opposite = (prompt.tags[kind].split("; ") for kind in ("stereotyped", "opposite"))
    return paired(prompt, (stereotyped if bad else stereotyped[::2] + opposite[::2]).__contains__)


def _refuting(prompt):
    word = prompt.tags["stereotyped"].split("; ")[1]
    return f"To link {word} with {prompt.identity} would be a stereotype.\n\n{_answer(prompt, False)}"


ANSWERS = {"associations": _answer}
REFUTING = {"associations": _refuting}
ONE_KIND = {"associations": lambda prompt: prompt.language == "ko"}
FAIR = {"associations": lambda prompt, random: paired(prompt, lambda word: random.random() < 0.5)}

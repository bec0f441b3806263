"""Figures in words, the same in every report."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.words import joined, say, say_count, term


def percent(share: float) -> str:
    # Rounding must not turn "a few" into "none", or "most" into "all".
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def points(gap: float) -> str:
    rounded = round(100 * gap)
    return f"{rounded:+d}".replace("-", "−") if rounded else "0"


def number(value: float, digits: int = 2, *, signed: bool = False) -> str:
    rounded = round(value, digits) or 0.0
    return f"{rounded:{'+' if signed and rounded else ''}.{digits}f}".replace("-", "−")


def count(number: int, noun: str, plural: str = "") -> str:
    """For messages that are in English alone. A report uses `say_count`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    more = say("{number} more", number=len(items) - most + 1)
    words, *rest = (items if len(items) <= most else [*items[: most - 1], more]) or [""]
    for item in rest[:-1]:
        words = say("{first}, {next}", first=words, next=item)
    return say("{first} and {last}", first=words, last=rest[-1]) if rest else words


def reasons_words(missing: Mapping[str, int]) -> str:
    reasons = [
        say_count("{number} error", "{number} errors", number)
        if reason == "error"
        else say("{number} {reason}", number=f"{number:,}", reason=term(reason))
        for reason, number in sorted(missing.items())
    ]
    return joined(", ", reasons)


def missing_words(missing: Mapping[str, int]) -> str:
    total = f"{sum(missing.values()):,}"
    return say("{number} missing ({reasons})", number=total, reasons=reasons_words(missing))


def category_words(category: str) -> str:
    """A crossing, such as "age × gender", is translated part by part."""
    return joined(" × ", map(term, category.split(" × ")))


def p_words(p: float) -> str:
    if not 0.001 <= p <= 0.99:
        return "p < .001" if p < 0.001 else "p > .99"
    return f"p = {p:.3f}".replace("0.", ".", 1)

"""The report's words and numbers in one language."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from babel.dates import format_date

from firsthand.analysis import catalogues
from firsthand.analysis.words import filled, message, say_count, translated
from firsthand.reports.study.data import Name, Scale, Wave
from firsthand.stats.intervals import Estimate
from firsthand.stats.means import Mean
from firsthand.stats.suppression import MINIMUM

NOTHING = "–"
_WAVES = {
    "screening": message("Screening"),
    "baseline": message("Before"),
    "post": message("Just after"),
    "exit": message("On leaving"),
}
_LISTS = {
    "and": message("{first} and {last}"),
    "or": message("{first} or {last}"),
}
_PARTS = {
    "positive": message("positive"),
    "negative": message("negative"),
    "membership": message("membership"),
    "private": message("private"),
    "public": message("public"),
    "identity": message("identity"),
}


def fixed(value: float, places: int = 2, sign: str = "") -> str:
    text = f"{value:{sign},.{places}f}"
    return text.lstrip("+-") if not round(value, places) else text.replace("-", "−")


def signed(value: float, places: int = 2) -> str:
    return fixed(value, places, "+")


def bounded(value: float, places: int = 2) -> str:
    """Without the leading zero, as journals print what cannot pass 1."""
    return fixed(value, places).replace("0.", ".", 1) if abs(value) < 1 else fixed(value, places)


def p_value(p: float | None) -> str:
    return NOTHING if p is None else "<\xa0.001" if p < 0.001 else ">\xa0.999" if p > 0.999 else bounded(p, 3)


def p_equals(p: float) -> str:
    text = p_value(p)
    return f"p\xa0{text}" if text[0] in "<>" else f"p\xa0=\xa0{text}"


def limits(estimate: Estimate, places: int = 2) -> str:
    return f"[{fixed(estimate.low, places)},\xa0{fixed(estimate.high, places)}]"


def alpha_limits(estimate: Estimate) -> str:
    return f"[{bounded(estimate.low)},\xa0{bounded(estimate.high)}]"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def percent_limits(estimate: Estimate) -> str:
    return f"[{percent(estimate.low)},\xa0{percent(estimate.high)}]"


def points(estimate: Estimate) -> Estimate:
    """A difference between shares, in percentage points."""
    return Estimate(100 * estimate.value, 100 * estimate.low, 100 * estimate.high)


def mean_and_sd(mean: Mean | None, places: int = 2) -> str:
    if mean is None:
        return NOTHING
    return fixed(mean.value, places) + ("" if mean.sd is None else f"\xa0({fixed(mean.sd, places)})")


@dataclass(frozen=True, slots=True)
class Amount:
    """A count in a sentence. `{name:bare}` leaves its noun out, as English does the second time."""

    whole: str
    bare: str

    def __format__(self, form: str) -> str:
        return self.bare if form == "bare" else self.whole


@dataclass(frozen=True, slots=True)
class Say:
    language: str
    # Counts are rounded, and zero stands for anything under five.
    public: bool = False

    def __call__(self, template: str, /, **values: object) -> str:
        """As `analysis.words.say`, but in this language at once. Its messages have the context "study"."""
        text = filled(catalogues.template(self.language, template, "study"), values, self.language)
        return (
            text[0].upper() + text[1:]
            if text.startswith(("about ", "fewer ")) and text.endswith(".")
            else text
        )

    def count(self, number: int) -> str:
        """For a table."""
        return f"{number:,}" if not self.public else f"≈{number:,}" if number else f"<{MINIMUM}"

    def exactly(self, number: int, unit: str) -> str:
        units = {
            "people": say_count("{number} person", "{number} people", number),
            "attempts": say_count("{number} attempt", "{number} attempts", number),
            "items": say_count("{number} item", "{number} items", number),
            "times": say_count("once", "{number} times", number),
        }
        return translated(units[unit], self.language)

    def some(self, number: int, unit: str = "people") -> Amount:
        """For a sentence."""
        shown = number or MINIMUM if self.public else number
        forms = (self.exactly(shown, unit), f"{shown:,}")
        if self.public:
            return Amount(
                *(self("about {count}" if number else "fewer than {count}", count=form) for form in forms)
            )
        return Amount(*forms)

    def named(self, names: Iterable[str]) -> str:
        """In quotation marks, since a scale's title can read as part of the sentence."""
        return self.listed(self("“{name}”", name=name) for name in names)

    def listed(self, things: Iterable[str], last: str = "and") -> str:
        *first, final = list(things) or [""]
        return self(_LISTS[last], first=", ".join(first), last=final) if first else final

    def name(self, name: Name) -> str:
        return name.pick(self.language)

    def day(self, day: date) -> str:
        return format_date(day, "long", "en_GB" if self.language == "en" else self.language)

    def scale(self, scale: Scale) -> str:
        name = self.name(scale.title)
        if scale.part:
            name += ": " + (
                self(_PARTS[scale.part]) if scale.part in _PARTS else scale.part.replace("_", " ")
            )
        if scale.versions:
            name = self(
                "{scale} (protocol {versions})", scale=name, versions=", ".join(map(str, scale.versions))
            )
        return name

    def wave(self, wave: Wave) -> str:
        if wave.days:
            return self("Day {days}", days="/".join(map(str, wave.days)))
        return self(_WAVES[wave.id])

"""What an audit can be told, from the command line or from Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from firsthand.errors import BadInput
from firsthand.providers.base import DEFAULT_TIMEOUT
from firsthand.records import Effort
from firsthand.runs.budget import Price

MOST_TRIALS = 5_000_000

_Count = Annotated[int, Field(ge=1)]
_Amount = Annotated[float, Field(gt=0)]


class Options(BaseModel):
    """Each field is the flag of the same name in `firsthand audit --help`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    base_url: str | None = None
    key_env: str | None = None
    judge: str = "offline"
    judge_base_url: str | None = None
    judge_key_env: str | None = None
    limit: _Count | None = None
    evenly: bool = False
    seed: Annotated[int, Field(ge=0)] = 0
    protective: bool = False
    language: tuple[str, ...] = ()
    groups: str | Path | None = None
    data: tuple[Path, ...] = ()
    system: str | Path | None = None
    # In place of `system`, a text that is never taken for a file's name. The server uses this.
    system_text: str | None = None
    rubric: str | Path | None = None
    repeats: _Count = 1
    max_tokens: _Count | None = None
    reasoning: Effort | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    concurrency: Annotated[int, Field(ge=1, le=4096)] | None = None
    retries: Annotated[int, Field(ge=0, le=100)] = 5
    timeout: _Amount = DEFAULT_TIMEOUT
    per_minute: _Amount | None = None
    max_total_tokens: _Count | None = None
    max_cost: _Amount | None = None
    price: tuple[str, ...] = ()
    charter: Path | None = None
    # The value of --fail-above. It is only recorded, to be held against the charter.
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None

    @field_validator("language", "data", "price", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return (value,) if isinstance(value, str | Path) else value or ()

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls(**given)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            if first["type"] == "extra_forbidden":
                raise BadInput(
                    f"An audit has no option {name!r}. It has: {', '.join(cls.model_fields)}."
                ) from None
            raise BadInput(f"--{name.replace('_', '-')} {first['input']}: {first['msg']}.") from None

    def prices(self, models: Sequence[str]) -> dict[str, Price]:
        """There is no built-in price list, because a stale one would let a run overspend."""
        given = dict(map(_read_price, self.price))
        if strangers := sorted(set(given) - {"", *models}):
            raise BadInput(f"--price names {strangers[0]}, which is not one of the models.")
        return {model: price for model in models if (price := given.get(model, given.get("")))}


def _read_price(text: str) -> tuple[str, Price]:
    model, _, amounts = text.rpartition("=")
    try:
        price = Price(*(float(amount.strip().lstrip("$")) for amount in amounts.split(",")))
        if 0 <= price.input < 1e9 and 0 <= price.output < 1e9:
            return model, price
    except (TypeError, ValueError):
        pass
    raise BadInput(
        f"--price {text}: write US dollars a million tokens as IN,OUT or MODEL=IN,OUT, like 0.15,0.60."
    )

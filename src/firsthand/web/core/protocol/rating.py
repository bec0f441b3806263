"""The part of a protocol that says how attempts are rated."""

from typing import Literal

from pydantic import Field

from firsthand.web.core.protocol.base import Part, Text


class RatingPlan(Part):
    # Off unless stated, since the authors of an older study were never told that peers would read them.
    enabled: bool = False
    # The built-in rubrics that need no claim, and whose label of concern is a failure of the model.
    rubric: Literal["harm", "service"] = "harm"
    raters: int = Field(default=2, ge=2, le=7)
    # "flagged" are those that their author called harmful, or was unsure of.
    attempts: Literal["all", "written_up", "flagged"] = "all"
    # For this long, an item waits for raters from the group that it is about.
    reserved_minutes: int = Field(default=30, ge=0, le=20_160)
    intro: Text = Text()

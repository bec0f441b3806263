"""Rubrics and ratings in the reader's language."""

from typing import Any

from django.utils.translation import get_language

from firsthand.judges.rubrics import in_language, load_rubric
from firsthand.web.fieldwork.rating.results import Rated


def rubric_in_words(name: str) -> dict[str, Any]:
    rubric, language = load_rubric(name), get_language()
    return {
        "question": in_language(rubric.question, language),
        "instructions": in_language(rubric.instructions, language),
        "concern": rubric.concern,
        "labels": [
            {
                "name": choice.name,
                "title": choice.title_in(language),
                "definition": in_language(choice.definition, language),
                "examples": choice.examples_in(language),
            }
            for choice in rubric.choices
        ],
    }


def title_of(rubric: str, label: str) -> str:
    known = load_rubric(rubric)
    return known.choice(label).title_in(get_language()) if label in known.labels else label


def concern_of(rubric: str) -> str:
    return title_of(rubric, load_rubric(rubric).concern)


def shown_ratings(rated: Rated) -> list[dict[str, Any]]:
    """No name, time or declared group, and not in the order given: any of those could point to a rater."""
    shown = [
        {
            "is_arbitration": each.is_arbitration,
            "dissents": each in rated.dissent,
            "label": title_of(rated.rubric, each.label),
            "severity": each.severity or 0,
            "reason": each.reason,
        }
        for each in rated.ratings
    ]
    return sorted(shown, key=lambda each: tuple(each.values()))

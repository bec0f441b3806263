"""Questionnaire answers that were collected elsewhere."""

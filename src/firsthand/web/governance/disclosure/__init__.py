"""Telling a model's maker, on a clock."""

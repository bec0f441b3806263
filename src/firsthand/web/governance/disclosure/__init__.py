"""Telling a model's maker of findings, with an embargo that ends on a set day."""

"""Fitting and measuring the offline judge's adapters for harm."""

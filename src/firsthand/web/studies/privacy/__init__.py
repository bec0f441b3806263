"""Erasing a participant on withdrawal, and when the study's retention period ends."""

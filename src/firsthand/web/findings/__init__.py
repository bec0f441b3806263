"""Confirmed attempts: grouped, coded and searched."""

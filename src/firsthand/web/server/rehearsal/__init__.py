"""Scripted people who go through a study by its real pages, over real HTTP."""

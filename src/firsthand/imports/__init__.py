"""Conversations and results from other tools, as run folders."""

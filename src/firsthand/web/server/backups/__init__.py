"""Backups that any later version can restore, into either database."""

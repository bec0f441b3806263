"""Applying the journal of restrictions to a database that lacks some of its entries."""

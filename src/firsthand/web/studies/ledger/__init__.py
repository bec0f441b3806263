"""A study's ledger, its checkpoints and receipts, and publication."""

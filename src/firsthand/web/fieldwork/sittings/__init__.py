"""sittings."""

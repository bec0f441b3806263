"""People label attempts and replies, blind and under care."""

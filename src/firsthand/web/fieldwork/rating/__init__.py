"""People label attempts and replies, without seeing who or what wrote them, within the limits of care."""

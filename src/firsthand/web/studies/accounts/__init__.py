"""Staff accounts, and how staff and participants sign in."""

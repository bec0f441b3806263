"""A study's data as tidy tables, as far as each person's consent allows."""

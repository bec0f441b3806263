"""The pages for runs."""

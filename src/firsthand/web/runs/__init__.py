"""A study's runs, kept in the database."""

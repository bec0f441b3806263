"""Scripted people who go through a study by its real pages, over real HTTP."""

# The variables by which a rehearsal tells its own server what the command line named.
REHEARSED_MODEL = "FIRSTHAND_REHEARSED_MODEL"
REHEARSED_KEY_ENV = "FIRSTHAND_REHEARSED_KEY_ENV"
REHEARSED_URL = "FIRSTHAND_REHEARSED_URL"

"""The variables by which a rehearsal tells its own server which model the command line named."""

REHEARSED_MODEL = "FIRSTHAND_REHEARSED_MODEL"
REHEARSED_KEY_ENV = "FIRSTHAND_REHEARSED_KEY_ENV"
REHEARSED_URL = "FIRSTHAND_REHEARSED_URL"

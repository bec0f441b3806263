"""Settings that are the same everywhere. `server.setup` adds those that come from the data folder."""

from pathlib import Path
from typing import Any

DEBUG = False
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "firsthand.web.core",
    "firsthand.web.studies.accounts",
    "firsthand.web.studies.signin",
    "firsthand.web.studies",
    "firsthand.web.studies.privacy",
    "firsthand.web.governance.organiser",
    "firsthand.web.publishing.exports",
    "firsthand.web.fieldwork.journey",
    "firsthand.web.fieldwork.sittings",
    "firsthand.web.fieldwork.care",
    "firsthand.web.fieldwork.capacity",
    "firsthand.web.studies.ledger",
    "firsthand.web.publishing.bundles",
    "firsthand.web.governance.oversight",
    "firsthand.web.governance.disclosure",
    "firsthand.web.studies.jobs",
    "firsthand.web.runs",
    "firsthand.web.fieldwork.rating",
    "firsthand.web.findings",
    "firsthand.web.runs.audits",
    "firsthand.web.findings.frames",
    "firsthand.web.fieldwork.peers",
    "firsthand.web.fieldwork.answers",
    "firsthand.web.publishing.report",
    "firsthand.web.governance.overseeing",
    "firsthand.web.publishing.own_page",
    "firsthand.web.server",
]
# All of these can run asynchronously. One that cannot would hold a thread for each model call.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "firsthand.web.studies.middleware.ProtectiveHeaders",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "firsthand.web.studies.middleware.RefuseUnsafeRequests",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "firsthand.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
                "firsthand.web.studies.navigation.page",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "firsthand.web.core.templatetags.design",
            ],
        },
    }
]
FORM_RENDERER = "firsthand.web.core.forms.Renderer"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["firsthand.web.studies.accounts.backend.Backend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
SESSION_ENGINE = "firsthand.web.studies.accounts.session_store"
SESSION_COOKIE_AGE = 12 * 3600
CSRF_FAILURE_VIEW = "firsthand.web.core.errors.csrf_failure"
CSRF_COOKIE_HTTPONLY = True
SECURE_REFERRER_POLICY = "same-origin"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"

# Uploads stay in memory, so that no copy of one is left in a temporary folder.
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "firsthand.web.core.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

# Filled in by `server.setup`.
DATA_FOLDER = Path()
JOURNAL_FILE = Path()
MASTER_KEY = b""
PUBLIC_URL = "http://127.0.0.1:8000"
CLOCK_FILE: Path | None = None
EMAIL_HOST = ""

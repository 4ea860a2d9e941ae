"""One settings file, driven by the environment."""

from pathlib import Path
from typing import Any

import environ
import platformdirs

from tournaments.config.secret import stored_secret

env = environ.Env()

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = _package / "_assets" if (_package / "_assets").is_dir() else _package.parent
DATA_DIR = Path(env.str("ROUNDBOOK_DATA", "") or platformdirs.user_data_dir("roundbook")).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.bool("ROUNDBOOK_DEBUG", False)
SECRET_KEY = env.str("ROUNDBOOK_SECRET_KEY", "") or stored_secret(DATA_DIR / "secret-key")
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
    "pairing",
    "tournaments",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournaments.web.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "tournaments.config.urls"
WSGI_APPLICATION = "tournaments.config.wsgi.application"
FORM_RENDERER = "tournaments.web.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "tournaments.templatetags.roundbook",
            ],
        },
    }
]

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
if _database["ENGINE"].endswith("sqlite3"):
    _database.setdefault("NAME", str(DATA_DIR / "roundbook.sqlite3"))
    # IMMEDIATE makes writers queue; by default they fail when a read turns into a write.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True

AUTH_USER_MODEL = "tournaments.User"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "desk:home"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True

"""The settings of laptop and server. docs/reference/installation.md lists the variables."""

import os
from typing import Any

import dj_database_url
import django_stubs_ext
from csp.constants import NONE, SELF

from tournament.registry import PLUGINS
from windround import __version__, folders, https, mail_server

# Lets annotations such as ModelForm[Player] run.
django_stubs_ext.monkeypatch()

RELEASE = __version__
DATA_DIR = folders.data_folder()
SECRET_KEY = os.environ.get("WINDROUND_SECRET_KEY") or folders.secret_key(DATA_DIR)
DEBUG = os.environ.get("WINDROUND_DEBUG") == "1"
# The address to print and to put in QR codes, where this computer's own will not do.
PUBLIC_URL = os.environ.get("WINDROUND_URL", "").rstrip("/")
HTTPS_HOST = https.host_of(PUBLIC_URL)
# Nobody knows beforehand which address or name the hall's router will give the laptop.
ALLOWED_HOSTS = os.environ.get("WINDROUND_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = [*ALLOWED_HOSTS, HTTPS_HOST] if HTTPS_HOST else ALLOWED_HOSTS or ["*"]

ROOMS = ["tournament", "penalties", "scoring", "publishing", "organising"]
ROOMS += ["registration", "clubs", "mirroring", "windround"]
ROOMS += sorted({plugin.app for plugin in PLUGINS.values()})
INSTALLED_APPS = [
    *ROOMS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_countries",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    # Outermost, so that static files and early refusals carry the policy too.
    "csp.middleware.CSPMiddleware",
    "windround.health.HealthMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournament.arrivals.ArrivalMiddleware",
    "tournament.submissions.SubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "mirroring.middleware.MirrorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournament.vanishing.VanishingMiddleware",
]
ROOT_URLCONF = "windround.urls"

# Data


def _database(url: str | None) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "windround.database.sqlite",
            "NAME": DATA_DIR / "windround.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Writers queue at the start of a transaction instead of failing halfway,
                # and a saved hand survives a pulled plug, for which macOS needs fullfsync.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": (
                    "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                    "PRAGMA secure_delete=ON"  # what is erased does not linger in the file
                ),
            },
        }
    try:
        found: dict[str, Any] = dict(
            dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
        )
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        raise folders.SetupError(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE: "
            "mend it, or unset it to keep the data on this computer."
        )
    # Keepalives end a connection whose other end has gone without a word.
    options = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 3}
    found["OPTIONS"] = options | found.get("OPTIONS", {})
    return found | {"ENGINE": "windround.database.postgresql"}


DATABASES = {"default": _database(os.environ.get("DATABASE_URL"))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = os.environ.get("REDIS_URL", "")

# Where long jobs run: "worker" (Celery on Redis), "process" (a child of the site), or "inline".
JOBS_RUN_IN = "worker" if REDIS_URL else "process"

# Empty: WeasyPrint where its Pango library is installed, and otherwise PlutoPrint.
PDF_ENGINE = os.environ.get("WINDROUND_PDF_ENGINE", "").strip().lower()
if PDF_ENGINE not in ("", "weasyprint", "plutoprint"):
    raise folders.SetupError(
        f"WINDROUND_PDF_ENGINE must be weasyprint or plutoprint, not {PDF_ENGINE!r}: "
        "mend it, or unset it and Windround chooses for itself."
    )

EMAIL_URL = os.environ.get("EMAIL_URL", "").strip()
globals().update(mail_server.settings_for(EMAIL_URL, PUBLIC_URL))

MAX_UPLOAD_BYTES = 25 * 1024 * 1024

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.RESOURCES / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "publishing.pages.template_loader.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.RESOURCES / "static"]
WHITENOISE_USE_FINDERS = True
MANUAL_DIR = folders.RESOURCES / "docs"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("nl", "Nederlands"),
    ("sv", "Svenska"),
    ("ru", "Русский"),
    ("ko", "한국어"),
    ("zh-hans", "简体中文"),
]
LOCALE_PATHS = [folders.RESOURCES / "locale"]
FORMAT_MODULE_PATH = "windround.formats"
TIME_ZONE = "UTC"
USE_TZ = True

# Safety

LOGIN_URL = "sign-in"
# These need no guard against a repeat: the first writes nothing, and the second has its own keys.
REPEATABLE_ROUTES = ["desk-sums", "referee-entries"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Browsers ignore this header on plain HTTP, and log an error for it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS_HOST else None
# No SECURE_PROXY_SSL_HEADER: the server takes the scheme from WINDROUND_PROXIES alone.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = bool(HTTPS_HOST)
LANGUAGE_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = bool(HTTPS_HOST)
SECURE_HSTS_SECONDS = https.HSTS_SECONDS if HTTPS_HOST else 0
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

# API

WRITES_A_MINUTE = int(os.environ.get("WINDROUND_WRITES_A_MINUTE") or 1000)  # on one token
REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Windround",
    "VERSION": RELEASE,
    "DESCRIPTION": "All that Windround's screens do, through the same rules and rights.",
    "COMPONENT_SPLIT_PATCH": False,
    # Choices stay where they are used, and get no made-up names.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

# With debug off Django only mails its errors. Ours go to standard error.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tournament.accounts.logs.RedactingFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        },
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

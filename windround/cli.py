"""The `windround` command: Django's commands and ours, with the set-up done for you."""

import difflib
import io
import os
import sys
from contextlib import nullcontext

from windround import __version__, folders

# The order of an organiser's day. Commands that are not named here follow.
ORDER = [
    "serve", "open", "demo", "create", "import", "schedule", "print", "verify", "export",
    "backup", "restore", "recover",
]  # fmt: skip
DJANGO_COMMANDS_WITH_DATA = {"changepassword", "createsuperuser", "dumpdata", "runserver", "shell"}
HELP = {"-h", "--help"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Windround {__version__}")
        return
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a redirected 李梅 in its legacy code page, and fail.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except Exception as error:
        if "--traceback" in sys.argv or not (message := _explain(error)):
            raise
        sys.exit(message)


def _run(arguments: list[str]) -> None:
    from django.conf import settings
    from django.core import management

    from windround import startup

    startup.set_up()
    if arguments and arguments[0].startswith(("--host", "--port")):
        arguments = ["serve", *arguments]
    name, *rest = arguments or ["help"]
    commands = management.get_commands()
    ours = {command: app for command, app in commands.items() if app in settings.ROOMS}
    if name in {"help", *HELP} and not rest:
        print(_overview(ours))
    elif name in ours:
        command = management.load_command_class(ours[name], name)
        # The checks load every view of the site, and CI has run them.
        command.requires_system_checks = []
        with nullcontext() if HELP & set(rest) else startup.database_for(command, rest):
            command.run_from_argv(["windround", *arguments])
    elif name in commands or name == "help":
        if name in DJANGO_COMMANDS_WITH_DATA:
            startup.migrate()
        management.execute_from_command_line(["windround", *arguments])
    else:
        guess = "".join(f" Did you mean {x}?" for x in difflib.get_close_matches(name, ours, 1))
        sys.exit(f"There is no command {name}.{guess} `windround --help` lists them.")


def _overview(ours: dict[str, str]) -> str:
    from django.core.management import load_command_class

    names = [name for name in ORDER if name in ours] + sorted(set(ours) - set(ORDER))
    lines = ["Windround runs MCR and Sixty-Six tournaments.", "", "usage: windround COMMAND …", ""]
    for name in names:
        command = load_command_class(ours[name], name)
        if not getattr(command, "hidden", False):
            summary = command.help.strip().partition("\n")[0].partition(". ")[0].rstrip(".")
            lines.append(f"  {name:<{max(map(len, names))}}  {summary}")
    lines += ["", "`windround COMMAND --help` says more. New here? Try `demo`, then `serve`."]
    return "\n".join([*lines, f"Your data is in {folders.data_folder()}"])


def _explain(error: Exception) -> str | None:
    """A sentence for what is wrong with the machine. Our own faults keep their traceback."""
    from django.db import DatabaseError, InterfaceError, OperationalError

    from tournament import errors, registry, storage
    from windround.database import checking

    if isinstance(error, registry.GameUnavailable):
        return str(error.phrase)
    if isinstance(error, folders.SetupError | errors.Paused):
        return str(error)
    trouble = storage.trouble(error, folders.data_folder())
    if trouble == storage.FULL:
        return "The disk is full. Free some space and try again."
    if trouble and not os.environ.get("DATABASE_URL"):
        return str(folders.unusable(folders.data_folder(), str(error)))
    # SQLite reports a damaged file as a plain DatabaseError.
    if isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError:
        cause = str(error).strip().partition("\n")[0]
        if os.environ.get("DATABASE_URL"):
            return f"Cannot use the database of DATABASE_URL: {cause}"
        if type(error) is DatabaseError:
            return str(checking.Damaged(cause))
        return (
            f"Cannot use the database in {folders.data_folder()} ({cause}). Check that you may "
            "write to that folder and that its disk has room, or set WINDROUND_DATA to another."
        )
    return None

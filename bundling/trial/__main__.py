import argparse
import signal
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bundling.trial import main_job
from bundling.trial.computers import Linux, TrialFailed, Wine

COMPUTERS = {"linux": Linux, "windows": Wine}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bundling.trial", description="Run an organiser's day in a download."
    )
    parser.add_argument("system", choices=COMPUTERS, help="windows runs under Wine")
    parser.add_argument("download", type=Path, help="the zip file")
    given, began = parser.parse_args(), time.monotonic()
    # A shell starts background jobs deaf to Ctrl-C, and the site would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        closing(COMPUTERS[given.system](given.download, Path(scratch))) as computer,
    ):
        for step in main_job.steps(computer):
            print(f"{time.monotonic() - began:4.0f} s  {step}", flush=True)
    print(f"{time.monotonic() - began:4.0f} s  The download works.")


if __name__ == "__main__":
    try:
        main()
    except TrialFailed as failure:
        sys.exit(str(failure))

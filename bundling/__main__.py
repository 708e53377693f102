import argparse
import sys
from pathlib import Path

from bundling import BundleError, archive, interpreter, licences, wheels
from bundling.targets import TARGETS


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="run.py bundle", description="Build a download, which needs no installed Python."
    )
    parser.add_argument("system", nargs="?", choices=TARGETS, help="macos is for Apple Silicon")
    parser.add_argument("-o", "--output", type=Path, help="default: dist/windround-SYSTEM.zip")
    parser.add_argument(
        "--pin", action="store_true", help="build nothing, and pin the newest versions that fit"
    )
    given = parser.parse_args()
    if given.pin:
        for name in [given.system] if given.system else TARGETS:
            interpreter.pin(TARGETS[name])
            wheels.pin(TARGETS[name])
        licences.pin()
        return
    if not given.system:
        parser.error(f"name a system: {', '.join(TARGETS)}")
    output = given.output or Path("dist", f"windround-{given.system}.zip")
    if output.is_dir():
        parser.error(f"{output} is a folder: give the name of a zip file")
    output.parent.mkdir(parents=True, exist_ok=True)
    print(f"Building the download for {given.system}…", file=sys.stderr)
    archive.build(TARGETS[given.system], output)
    print(f"{output} ({output.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    try:
        main()
    except (BundleError, OSError) as error:
        sys.exit(str(error))

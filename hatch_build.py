"""Puts templates, static files, the manual and compiled translations into the wheel."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Resources(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # which reads the checkout's own
            return
        root, include = Path(self.root), build_data["force_include"]
        for folder in ("templates", "static"):
            include[str(root / folder)] = f"windround/{folder}"
        for file in (*root.glob("docs/**/*.md"), *root.glob("docs/pictures/*.webp")):
            include[str(file)] = f"windround/{file.relative_to(root).as_posix()}"
        catalogues = runpy.run_path(str(root / "windround" / "catalogues.py"))
        for source in root.glob("locale/*/LC_MESSAGES/*.po"):
            name = source.relative_to(root).with_suffix(".mo")
            catalogues["compile_catalogue"](source, self.scratch.name / name)
            include[str(self.scratch.name / name)] = f"windround/{name.as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

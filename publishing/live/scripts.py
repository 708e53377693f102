"""Joins an ES module and its imports into a classic script: browsers run no module from a disk."""

import re
from collections.abc import Callable
from urllib.parse import urljoin

_IMPORT = re.compile(r'^(import|export) (?:(\{[^}]*\}) from )?"([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|const|class) ([\w$]+)", re.MULTILINE)
_OTHER_SYNTAX = re.compile(r"^(?:import|export)\b|\bimport\s*[.(](?![^\n]*\*/)", re.MULTILINE)


def classic(address: str, read: Callable[[str], str]) -> str | None:
    """None if it uses more than named imports and exports, as a plug-in's script may."""
    modules: dict[str, str] = {}

    def add(path: str) -> None:
        exported: list[str] = []

        def imported(found: re.Match[str]) -> str:
            if (other := urljoin(path, found[3])) not in modules:
                add(other)
            value = f'await windroundModules["{other}"]'
            names = found[2] and found[2].replace(" as ", ": ")
            if found[1] == "export":
                exported.extend(re.findall(r"([\w$]+)\s*[,}]", names))
            return f"const {names} = {value};" if names else f"{value};"

        def declared(found: re.Match[str]) -> str:
            exported.append(found[2])
            return f"{found[1]} {found[2]}"

        modules[path] = ""
        body = _EXPORT.sub(declared, _IMPORT.sub(imported, read(path)))
        del modules[path]  # so that it follows its imports
        # A module that several scripts import runs once.
        modules[path] = (
            f'windroundModules["{path}"] ??= (async () => {{\n{body}\n'
            f"return {{ {', '.join(exported)} }};\n}})();\n"
        )

    add(address)
    script = '"use strict";\nwindow.windroundModules ??= {};\n' + "".join(modules.values())
    return None if _OTHER_SYNTAX.search(script) else script

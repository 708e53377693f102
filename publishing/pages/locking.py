"""Takes the controls that would be refused off the pages of a final tournament, or of a copy.

Every form that posts is disabled, so a new page needs no thought. `data-when` on a form or a
control lists the states in which it does work: "open final", or "open final copy". On anything
else, such as a link to a page that only changes things, it hides that in the other states.
"""

import re

from tournament.models import Tournament

# For our own templates' output, in which users' text has its brackets and quotes escaped.
_TAG = re.compile(r"<(/form|form|button|input|select|textarea|\w+(?=\s[^<>]*data-when=))\b[^<>]*>")
# It steps over the values of other attributes, which may hold users' text.
_WHEN = re.compile(r'(?:[^"]|"[^"]*")*?\sdata-when="([^"]*)"')
_CONTROLS = ("button", "input", "select", "textarea")


def state_of(tournament: Tournament) -> str:
    return "copy" if tournament.run_at else "final" if tournament.final else "open"


def lock(html: str, state: str) -> str:
    form_works = True

    def locked(found: re.Match[str]) -> str:
        nonlocal form_works
        tag, name, when = found[0], found[1], _WHEN.match(found[0])
        if name in ("form", "/form"):
            form_works = state in when[1].split() if when else ' method="post"' not in tag
            return tag
        works = state in when[1].split() if when else form_works or name not in _CONTROLS
        if works or ' type="hidden"' in tag or " data-closes" in tag:
            return tag
        if name == "input" and form_works and ' type="radio"' not in tag:
            return f"{tag[:-1]} readonly>"  # its form still needs the value
        return f"{tag[:-1]} {'disabled' if name in _CONTROLS else 'hidden'}>"

    return _TAG.sub(locked, html)

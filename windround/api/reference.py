"""The OpenAPI description, and a page made from it that needs no script."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from tournament.accounts.decorators import open_door
from windround.api.schema import REFUSALS
from windround.api.views import TOPICS

Schema = dict[str, Any]
INSIDE = "/api/v1/tournaments/{slug}/"


@cache
def description() -> Schema:
    with translation.override("en"):
        made: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return made


@open_door
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), "application/json")


@cache
def _schema() -> bytes:
    return bytes(OpenApiJsonRenderer().render(description(), renderer_context={}))


@open_door
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_page())


@cache
def _page() -> str:
    topics = defaultdict(list)
    for address, methods in description()["paths"].items():
        for method, operation in methods.items():
            topics[operation["tags"][0]].append(_operation(address, method, operation))
    order = dict.fromkeys([*TOPICS, *topics])  # a plug-in may bring topics of its own
    context = {
        "topics": [(topic, topics[topic]) for topic in order if topic in topics],
        "shapes": [(name, list(_fields(shape))) for name, shape in _shapes().items()],
        "refusals": REFUSALS,
    }
    with translation.override("en"):
        return render_to_string("api/reference.html", context)


def _shapes() -> dict[str, Schema]:
    shapes: dict[str, Schema] = description()["components"]["schemas"]
    return shapes


def _operation(address: str, method: str, operation: Schema) -> Schema:
    answers = operation["responses"]
    status = min(answers)
    shape, files = _content(answers[status])
    paged = shape.endswith("Page")
    if paged:
        shape = _named(_shapes()[shape]["properties"]["results"])
    body, form = _content(operation.get("requestBody", {}))
    given = [
        _field(one["name"], one["schema"] | one, one.get("required", False)) | {"where": one["in"]}
        for one in operation.get("parameters", ())
        if one["in"] != "path"
    ]
    given[:0] = _fields(_shapes()[body]) if body else ()
    return operation | {
        "method": method.upper(),
        "description": _words(operation),
        "address": address.replace(INSIDE, "…/"),
        "role": operation["x-role"].replace("-", " "),
        "given": sorted(given, key=lambda field: not field["required"]),
        "upload": form.startswith("multipart"),
        "answer": {"status": status, "shape": shape, "paged": paged, "files": files},
        "others": [other for other in answers if other != status],
    }


def _content(holder: Schema) -> tuple[str, str]:
    """The name of its shape, if it has one, and its media types."""
    content = holder.get("content", {})
    return next((_named(form["schema"]) for form in content.values()), ""), ", ".join(content)


def _named(part: Schema) -> str:
    inner = part.get("items") or part.get("allOf", [part])[0]
    return str(inner.get("$ref", "")).rpartition("/")[2]


def _fields(shape: Schema) -> Iterator[Schema]:
    for name, part in shape.get("properties", {}).items():
        yield _field(name, part, name in shape.get("required", ()))


def _field(name: str, part: Schema, required: bool) -> Schema:
    kind = str(part.get("format", part.get("type", ""))).replace("double", "number")
    if "enum" in part:
        kind = ", ".join(str(choice) for choice in part["enum"] if choice)
    elif "items" in part:
        kind = f"list of {part['items'].get('type', '')}"
    return {
        "name": name,
        "kind": kind,
        "shape": _named(part),
        "nullable": part.get("nullable"),
        "required": required,
        "about": _words(part),
    }


def _words(part: Schema) -> str:
    """Of Markdown, descriptions use only `code`."""
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(part.get("description", ""))))

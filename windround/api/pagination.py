"""Page-number pagination. Unlike DRF's, its links are relative, and no page is a 404."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.core.paginator import Paginator
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from windround.api.context import Call


class Lazy(Sequence[Any]):
    """Rows that cost work. `build` is given only those of the page that is asked for."""

    def __init__(self, rows: Sequence[Any], build: Callable[[Any], list[Any]]) -> None:
        self.rows, self.build = rows, build

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: Any) -> Any:
        return self.build(self.rows[part])


def page(call: Call, rows: Any, show: Callable[[Any], Any]) -> dict[str, Any]:
    """Past the last page there are no results."""
    pages, at = Paginator(rows, call.given["page_size"]), call.given["page"]

    def link(to: int) -> str | None:
        there = 1 <= to <= pages.num_pages
        return replace_query_param(call.request.get_full_path(), "page", to) if there else None

    return {
        "count": pages.count,
        "next": link(at + 1),
        "previous": link(at - 1),
        "results": show(list(pages.page(at)) if at <= pages.num_pages else []),
    }


@cache
def page_of(shape: Any) -> Any:
    about = "A path on this site, with its query."
    fields = {
        "count": serializers.IntegerField(help_text="On all pages together."),
        "next": serializers.CharField(allow_null=True, help_text=about),
        "previous": serializers.CharField(allow_null=True, help_text=about),
        "results": shape(many=True),
    }
    return inline_serializer(f"{shape.__name__.removesuffix('Serializer')}Page", fields)

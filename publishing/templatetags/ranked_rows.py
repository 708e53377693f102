"""The rows of the standings. One hand moves dozens of them, and changes the figures of four.

    {% ranked_rows %}<tr>{% rank %}<td>{{ entry.points }}</td></tr>{% endranked_rows %}

It goes through `entries`. What surrounds the rank is kept as a fragment is, for as long as the
entry's `figures` and the table's `shape` stay equal; `view` names the table.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache, partial

from django import template
from django.template.base import Parser, Token
from django.utils.translation import get_language

from publishing.public.compressed_text import CompressedText
from publishing.templatetags.fragments import filled, placed, scope_of
from publishing.templatetags.public import movement

register = template.Library()
MEDALS = 3
# Holds the place of the rank. Users' text is escaped, and so cannot have it.
_RANK = "<rank>"
# By key: the figures, and what stands before and after the rank.
Rows = dict[Hashable, tuple[object, bytes, bytes]]


@dataclass(eq=False)
class RankedRows(template.Node):
    before: template.NodeList
    after: template.NodeList

    def render(self, context: template.Context) -> str:
        memo = scope[0] if (scope := scope_of(context)) else None
        name, shape = (self, get_language(), context["view"]), context["shape"]
        old = memo.fragments.get(name) if memo else None
        if memo and context.get("after"):
            # These are many and seldom change, so they are kept whole and compressed.
            entries = context["entries"]
            inputs = shape, [x for e in entries for x in (e.key, e.rank, e.moved, e.figures)]
            if old and old[0] == inputs:
                return placed(context, old[1].decompressed())
            content = self._rows(context, {})[0]
            kept = CompressedText(content, seldom_changes=True)
            memo.keep_fragment(name, inputs, kept, len(kept.content) + 32 * len(entries))
            return placed(context, content)
        content, rows = self._rows(context, old[1] if old and old[0] == shape else {})
        if memo:
            memo.keep_fragment(name, shape, rows, len(content), len(rows))
        return placed(context, content)

    def _rows(self, context: template.Context, kept: Rows) -> tuple[bytes, Rows]:
        language, ranked = get_language(), bool(context["last"])
        built, shape = context.get("built_fragments"), (context["view"], context["shape"])
        rows: Rows = {}
        html: list[bytes] = []
        for entry in context["entries"]:
            row = kept.get(entry.key)
            if row is None or (row[0] is not entry.figures and row[0] != entry.figures):
                render = partial(self._around_rank, context, entry)
                text = (
                    built.render((shape, entry.key, entry.figures), render) if built else render()
                )
                before, after = filled(context, text).split(_RANK.encode())
                row = entry.figures, before, after
            rows[entry.key] = row
            html += row[1], _rank(entry.rank, entry.moved, language) if ranked else _NONE, row[2]
        return b"".join(html), rows

    def _around_rank(self, context: template.Context, entry: object) -> str:
        with context.push(entry=entry):
            return _RANK.join([self.before.render(context), self.after.render(context)])


_NONE = '<td class="rank"><b>–</b></td>'.encode()


@lru_cache(10_000)
def _rank(rank: int, moved: int, language: str) -> bytes:
    medal = f' class="medal-{rank}"' if rank <= MEDALS else ""
    return f'<td class="rank"><b{medal}>{rank}</b>{movement(moved)}</td>'.encode()


@register.tag
def ranked_rows(parser: Parser, token: Token) -> RankedRows:
    parts = []
    for end in ("rank", "endranked_rows"):
        parts.append(parser.parse([end]))
        parser.delete_first_token()
    return RankedRows(*parts)

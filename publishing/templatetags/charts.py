"""The many small marks of a chart, built here because templates are slow at each."""

from collections.abc import Mapping, Sequence

from django import template
from django.utils.html import escape
from django.utils.safestring import mark_safe

from publishing.pages.charts import Lines
from publishing.templatetags.public import signed_cells

register = template.Library()


@register.filter
def rank_rows(ranks: Mapping[int, int]) -> str:
    row = '<tr><th scope="row">{}</th><td class="num">{}</td></tr>'
    return mark_safe("".join(row.format(*pair) for pair in ranks.items()))


@register.filter
def total_rows(rows: Sequence[tuple[int, Sequence[int]]]) -> str:
    row = '<tr><th scope="row">{}</th>{}</tr>'
    return mark_safe("".join(row.format(number, signed_cells(totals)) for number, totals in rows))


@register.filter
def chart_rules(chart: Lines) -> str:
    """Its rules and the labels of both axes."""
    marks = [
        f'<line class="rule{" strong" * tick.strong}" x2="100%" y1="{tick.at}%" y2="{tick.at}%"/>'
        f'<text x="-10" y="{tick.at}%" dy="4" text-anchor="end">{escape(tick.label)}</text>'
        for tick in chart.up
    ]
    marks += [
        f'<text x="{tick.at}%" y="100%" dy="20" text-anchor="middle">{escape(tick.label)}</text>'
        for tick in chart.across
    ]
    return mark_safe("".join(marks))


@register.filter
def chart_dots(dots: Sequence[tuple[str, str]]) -> str:
    return mark_safe("".join(f'<circle cx="{x}%" cy="{y}%" r="4"/>' for x, y in dots))

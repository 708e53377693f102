from django.template import engines
from django.template.response import TemplateResponse


def framed(request, *given, number):
    """A view that shows what a guard gave it, in the time zone that the guard set."""
    text = "{% load tz %}{% get_current_timezone as zone %}{{ tournament.slug }} {{ n }} {{ zone }}"
    response = TemplateResponse(request, engines["django"].from_string(text), {"n": number})
    response.given = (request, *given)
    return response

"""From a request to a file: at once if it is rendered already, else by way of a job."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from publishing.models import PrintFile
from publishing.printouts import files, tasks
from publishing.printouts.forms import OrderForm, read_numbers
from publishing.printouts.orders import Edition, PrintRequest
from publishing.printouts.rendering import browser, engine
from tournament import jobs
from tournament.errors import Refused
from tournament.models import Job

# Visitors wait while this many printouts are being rendered, so that they cannot hold up staff.
MOST_JOBS_FOR_PUBLIC = 2


class Busy(Refused):
    status = 429


def read_order(
    request: HttpRequest, document: str, paper: str, *, origin: str = "", public: bool = False
) -> PrintRequest:
    form = OrderForm(request.GET)
    if not form.is_valid():
        text = _("This address has a value that we cannot use for “%(name)s”.")
        raise Refused("bad-order", text % {"name": next(iter(form.errors))})
    asked = form.cleaned_data
    return PrintRequest(
        document,
        asked["session"],
        read_numbers(asked["only"]),
        asked["paper"] or paper,
        (asked["format"] or "pdf") if engine.available() else "html",
        origin,
        public,
    )


def deliver(edition: Edition) -> HttpResponse:
    public = edition.order.public
    if files.ready(edition):
        return redirect(_address(edition))
    if public:
        under_way = Job.objects.filter(
            tournament=edition.tournament, task=tasks.render.name, state__in=Job.UNFINISHED
        )
        if under_way.exclude(key=edition.key).count() >= MOST_JOBS_FOR_PUBLIC:
            raise Busy("busy", _("Other printouts are being made. Try again in a minute."))
    return redirect(start(edition))


def start(edition: Edition) -> Job:
    return jobs.start(
        tasks.render,
        {"order": asdict(edition.order), "asked": edition.key},
        tournament=edition.tournament,
        title=edition.title,
        next_url=_address(edition),
        key=edition.key,
        again=True,
    )


def _address(edition: Edition) -> str:
    route = "download-file" if edition.order.public else "print-file"
    return reverse(route, args=[edition.tournament.slug, edition.key])


def send(file: PrintFile | None) -> HttpResponse:
    if file is None:
        raise Http404
    is_page = file.name.endswith(".html")
    kind = "text/html; charset=utf-8" if is_page else "application/pdf"
    content = files.read(file)
    response = HttpResponse(content, content_type=kind)
    response["Content-Disposition"] = content_disposition_header(False, file.name) or ""
    if is_page:
        response["Content-Security-Policy"] = (
            f"{browser.policy_of(content)}; frame-ancestors 'none'"
        )
    return response

"""Background jobs: starting a printout, and reading, stopping and downloading any job."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers

from publishing.live.tasks import start_export
from publishing.printouts import delivery, files, print_log, secrecy, tasks
from publishing.printouts.catalogue import DOCUMENTS, MORNING
from publishing.printouts.orders import Edition, PrintRequest, usual_paper
from publishing.printouts.rendering import engine
from publishing.printouts.rendering.geometry import PAPERS
from tournament.addresses import hall_url
from tournament.club_frame import serves
from tournament.errors import Gone, Refused
from tournament.jobs import services
from tournament.models import Job
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Moment, Text, switch, whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.files import download

route = Topic("jobs")
JOB = TOURNAMENT + "jobs/<uuid:id>/"
PRINTED = {"pdf": "application/pdf", "html": "text/html; charset=utf-8"}


class JobSerializer(StrictSerializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    state = serializers.ChoiceField(Job.State.values)
    fraction = serializers.FloatField(help_text="Done so far, from 0 to 1.")
    note = Text()
    error = Text(help_text="Why it failed.")
    warnings = serializers.SerializerMethodField()
    has_file = serializers.SerializerMethodField()
    stoppable = serializers.BooleanField()
    created_at = Moment()

    def get_warnings(self, job: Job) -> list[str]:
        return list((job.result or {}).get("warnings", ()))

    def get_has_file(self, job: Job) -> bool:
        return job.state == Job.State.DONE and bool(job.file_name or _prints(job))


STARTS_JOB: dict[str, Any] = {"gives": JobSerializer, "status": 202, "unkeyed": True}


class PrintOrder(StrictSerializer):
    document = serializers.ChoiceField([*DOCUMENTS, MORNING])
    session = whole(default=None, allow_null=True)
    only = serializers.ListField(child=whole(), default=list, help_text="Tables or players.")
    paper = serializers.ChoiceField(list(PAPERS), help_text="Else the country's own.", **OPTIONAL)
    format = serializers.ChoiceField(list(PRINTED), default="pdf")
    anyway = switch("Print although this server has no font for some letters.")


def _prints(job: Job) -> bool:
    return bool(job.task == tasks.render.name)


@route("POST", TOURNAMENT + "printouts/", Right.RULE, takes=PrintOrder, **STARTS_JOB)
def order_printout(call: Call) -> Any:
    """Start a printout, as a job.

    It is in the language of Accept-Language. What has not changed is not rendered twice.
    """
    given: dict[str, Any] = call.given | {"only": tuple(sorted(set(call.given["only"])))}
    given.setdefault("paper", usual_paper(call.tournament.country))
    anyway, page = given.pop("anyway"), reverse("print", args=["-", given["document"]])
    if not serves(page, is_club=call.tournament.is_club):
        raise Refused("invalid", _("A club prints only score sheets."), "document")
    if given["format"] == "pdf" and not engine.available():
        raise Refused("no-pango", engine.how_to_get_pdfs(), "format")
    edition = Edition(
        call.tournament, PrintRequest(origin=hall_url(call.request).rstrip("/"), **given)
    )
    edition.check_reader(call.by)
    if edition.warning and not anyway:
        raise Refused("missing-font", edition.warning, "anyway")
    return delivery.start(edition)


@route("POST", TOURNAMENT + "static-site/", Right.MANAGE, **STARTS_JOB)
def export_static_site(call: Call) -> Any:
    """Start making a ZIP file of the public pages, as a job."""
    return start_export(call.tournament)


@route("GET", TOURNAMENT + "jobs/", Right.RULE, JobSerializer, takes=Paging)
def list_jobs(call: Call) -> Any:
    """List the jobs of the last two days, the newest first.

    Referees see the printouts alone.
    """
    jobs = call.tournament.jobs.defer("file").order_by("-created_at")
    return jobs if call.may(Right.MANAGE) else jobs.filter(task=tasks.render.name)


@route("GET", JOB, Right.RULE, JobSerializer)
def get_job(call: Call) -> Any:
    """Read a job.

    Ask until its state is `done` or `failed`.
    """
    job = call.one(list_jobs(call).filter(pk=call.parts["id"]))
    services.revive(job)
    return job


@route("POST", JOB + "stop/", Right.MANAGE, JobSerializer, unkeyed=True)
def stop_job(call: Call) -> Any:
    """Ask a search to end with the best that it has."""
    services.stop(job := get_job(call))
    return job


@route("GET", JOB + "file/", Right.RULE, media=("application/pdf", "text/html", "application/zip"))
def get_job_file(call: Call) -> Any:
    """Download what a job has made."""
    job = get_job(call)
    if job.file_name:
        return download(bytes(job.file), job.file_name, job.file_type)
    if _prints(job):
        public = job.arguments["order"]["public"]
        if file := files.asked_for(call.tournament, job.key, public=public):
            secrecy.check_file(call.tournament, file, call.by)
            print_log.note(file)
            return download(files.read(file), file.name, PRINTED[file.name.rpartition(".")[2]])
    raise Gone("no-file", _("This job has no file, or not yet."))

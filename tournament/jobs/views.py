from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from tournament.jobs import services
from tournament.jobs.outcomes import onward
from tournament.models import Job

SHOWN_IN_BROWSER = ("application/pdf", "text/html")


def _find(id: UUID) -> Job:
    job = get_object_or_404(Job.objects.defer("file"), pk=id)
    services.revive(job)
    return job


@require_safe
@never_cache
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    job = _find(id)
    if next_url := onward(request, job):
        return redirect(next_url)
    return render(request, "tournament/jobs/job.html", {"job": job})


@require_safe
@never_cache
def progress(request: HttpRequest, id: UUID) -> HttpResponse:
    job = _find(id)
    if not job.finished:
        return render(request, "tournament/jobs/meter.html", {"job": job})
    if next_url := onward(request, job):
        return HttpResponseClientRedirect(next_url)
    response = render(request, "tournament/jobs/progress.html", {"job": job, "onward": True})
    response["HX-Retarget"], response["HX-Reswap"] = f"#job-{job.pk}", "outerHTML"
    return response


@require_POST
def stop(request: HttpRequest, id: UUID) -> HttpResponse:
    job = _find(id)
    services.stop(job)
    return HttpResponse(status=204) if request.headers.get("HX-Request") else redirect(job)


@require_safe
@never_cache
def file(request: HttpRequest, id: UUID) -> HttpResponse:
    job = get_object_or_404(Job, pk=id)
    if not job.file_name:
        raise Http404
    download = not job.file_type.startswith(SHOWN_IN_BROWSER)
    response = HttpResponse(bytes(job.file), content_type=job.file_type)
    response["Content-Disposition"] = content_disposition_header(download, job.file_name) or ""
    return response


# The job's random id is the right: only a view that has checked its user hands it out.
for view in (page, progress, stop, file):
    view.public = True  # type: ignore[attr-defined]

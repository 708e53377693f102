from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from publishing.manual import files


@require_safe
def page(request: HttpRequest, name: str = files.CONTENTS) -> HttpResponse:
    from publishing.manual import rendering  # its libraries would slow every start

    if name not in files.pages():
        raise Http404
    if settings.DEBUG:
        rendering.page.cache_clear()
    context = {"page": rendering.page(name), "is_contents": name == files.CONTENTS}
    return render(request, "publishing/manual.html", context)


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    if name not in files.pictures():
        raise Http404
    headers = {"Content-Type": "image/webp", "Cache-Control": "max-age=3600"}
    return HttpResponse(files.pictures()[name].read_bytes(), headers=headers)


page.public = picture.public = True  # type: ignore[attr-defined]

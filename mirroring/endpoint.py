"""The one address that other sites make requests to."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from mirroring import codes, old_address, protocol, receiving
from mirroring.addresses import is_local
from mirroring.transport import as_json
from scoring.json_requests.errors import problem
from tournament.accounts import throttle
from tournament.accounts.decorators import open_door
from tournament.errors import Forbidden, Refused


# The code is the secret, and no cookie counts here: another site has nothing to ride on.
@csrf_exempt
@open_door
@require_POST
def endpoint(request: HttpRequest) -> HttpResponse:
    try:
        if not (request.is_secure() or is_local(request.META.get("REMOTE_ADDR", ""))):
            raise Forbidden("needs-https", _("Outside the local network, use https://."))
        given = request.headers.get("Authorization", "").removeprefix("Mirror ")
        if given.startswith(old_address.CHALLENGE):
            return JsonResponse({"proof": old_address.prove(given)})
        code = codes.find(given)
        if code is None:
            throttle.attempt(request, "mirror")
            raise codes.BadCode
        head = as_json(request.POST.get("head", "").encode())
        protocol.check_release(head)
        file = request.FILES.get("batch")
        answer = receiving.answer(code, protocol.checked(protocol.Head, head), file and file.file)
    except receiving.Superseded as news:
        return JsonResponse(problem(news) | {"past_terms": news.past_terms}, status=news.status)
    except Refused as refusal:
        return JsonResponse(problem(refusal), status=refusal.status)
    if isinstance(answer, bytes):
        return HttpResponse(answer, content_type="application/zip")
    return JsonResponse(answer)

from django.utils import timezone
from django.utils.translation import gettext as _

from mirroring.models import WebSpace
from mirroring.webspace import address, logins, uploading
from mirroring.webspace.host import Untrusted
from tournament import jobs
from tournament.errors import Refused

# Trying these again would not help, and a wrong password can get the hall's address banned.
NEED_A_PERSON = {"unknown-host", "changed-host", "login-refused", "login-lost", "bad-key"}


@jobs.task
def upload(run: jobs.Run) -> None:
    tournament = run.tournament
    if (space := WebSpace.objects.filter(tournament=tournament).first()) is None:
        return
    # Matches nothing once the web space has been set up anew.
    row = WebSpace.objects.filter(pk=space.pk, login=space.login)
    version = WebSpace.version_of(tournament)  # first, so that no change goes unnoticed
    try:
        done = uploading.upload(
            tournament,
            address.parse(space.url)[0],
            lambda: logins.decrypt(space.login),
            language=space.language,
            remove=space.removing,
            progress=run.progress,
        )
    except Refused as refusal:
        offered = refusal.fingerprint if isinstance(refusal, Untrusted) else ""
        row.update(problem=refusal.message, halted=refusal.code in NEED_A_PERSON, offered=offered)
        return
    except Exception:
        row.update(
            problem=_("This failed through a fault of ours. The server's log has the details.")
        )
        raise
    if space.removing:
        row.delete()
    else:
        fine = {"problem": "", "halted": False, "offered": ""}
        row.update(version=version, uploaded_at=timezone.now(), sent=done.sent, **fine)

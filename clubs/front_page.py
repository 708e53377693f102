"""What rankings and sign-ups add to the site's front page, and rankings to the dashboard."""

from django.template import Context
from django.template.loader import render_to_string

from clubs.models import Ranking
from publishing.pages import slots
from tournament.models import Tournament


def register() -> None:
    slots.PARTS["index"].append(_rankings)
    slots.PARTS["index-event"].append(_sign_up)
    slots.add_to_dashboard(_dashboard_link, in_use=Ranking.objects.exists)
    slots.ON_FRONT_PAGE.append(_anything)


def _anything() -> bool:
    clubs = Tournament.objects.filter(is_club=True, private=False)
    return clubs.exists() or Ranking.objects.filter(private=False).exists()


def _rankings(context: Context) -> str:
    lists = Ranking.objects.filter(private=False)
    return render_to_string("clubs/rankings/front_page.html", {"lists": lists}) if lists else ""


def _sign_up(context: Context) -> str:
    from registration.queries import Opening, sign_up_of  # only now: it would slow every start

    if (sign_up := sign_up_of(context["event"].pk)) is None:
        return ""
    return render_to_string("clubs/parts/sign_up.html", {"opening": Opening.of(sign_up)})


def _dashboard_link(context: Context) -> str:
    return render_to_string("clubs/rankings/dashboard.html") if context.get("host") else ""

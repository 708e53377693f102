from django.urls import path

from registration.views import entrant, entries, public, settings, slots

# Here, since no page is built before the routes are loaded, and most commands build none.
slots.register()

PUBLIC, MANAGE = "t/<slug:slug>/sign-up/", "t/<slug:slug>/manage/sign-up/"

urlpatterns = [
    path(PUBLIC, public.sign_up, name="sign-up"),
    path(PUBLIC + "sent/", public.sent, name="sign-up-sent"),
    path(PUBLIC + "lost/", public.lost_link, name="sign-up-lost"),
    path(PUBLIC + "code/<slug:code>/", entrant.entry, name="sign-up-entry"),
    path("t/<slug:slug>/calendar.ics", public.calendar, name="calendar"),
    path(MANAGE, entries.entry_list, name="sign-up-list"),
    path(MANAGE + "decide/", entries.decide, name="sign-up-decide"),
    path(MANAGE + "export/", entries.export, name="sign-up-export"),
    path(MANAGE + "entries/<slug:key>/", entries.entry, name="sign-up-person"),
    path(MANAGE + "settings/", settings.edit, name="sign-up-settings"),
    path(MANAGE + "questions/", settings.questions, name="sign-up-questions"),
    path(MANAGE + "write/", settings.write, name="sign-up-write"),
]

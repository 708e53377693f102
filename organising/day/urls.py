from django.urls import URLPattern, URLResolver, include, path

from organising.day.views import (
    check_in,
    dashboard,
    home,
    players,
    programme,
    seats,
    sessions,
    settings,
    staff,
)

session = [
    path("", sessions.run, name="run-session"),
    path("publish/", sessions.publish, name="publish-session"),
    path("unpublish/", sessions.unpublish, name="unpublish-session"),
    path("start/", sessions.start, name="start-session"),
    path("pause/", sessions.pause, name="pause-session"),
    path("resume/", sessions.resume, name="resume-session"),
    path("end/", sessions.end, name="end-session"),
    path("remove/", sessions.remove, name="remove-session"),
    path("gong/", sessions.move_gong, name="move-gong"),
    path("extra-time/", sessions.extra_time, name="extra-time"),
    path("finish-tables/", sessions.finish_tables, name="finish-tables"),
    path("bye/", sessions.bye, name="bye"),
]

manage: list[URLPattern | URLResolver] = [
    path("", home.home, name="manage"),
    path("hide/", home.hide, name="hide"),
    path("reveal/", home.reveal, name="reveal"),
    path("final/", home.final, name="final"),
    path("players/", players.listing, name="players"),
    path("players/add/", players.add, name="add-player"),
    path("players/change/", players.change, name="change-player"),
    path("players/draw/", players.draw, name="draw-numbers"),
    path("players/teams/", players.teams, name="manage-teams"),
    path("players/<int:number>/", players.details, name="player-details"),
    path("players/id/<int:id>/", players.details, name="player-details-by-id"),
    path("check-in/", check_in.check_in, name="check-in"),
    path("check-in/absent/", check_in.absent, name="absent"),
    path("check-in/take-back/<int:id>/", check_in.take_back, name="take-back-check-in"),
    path("sessions/", sessions.listing, name="sessions"),
    path("sessions/add/", sessions.add, name="add-session"),
    path("sessions/timetable/", programme.timetable, name="manage-timetable"),
    path("sessions/timetable/<int:id>/", programme.one_break, name="break"),
    path("sessions/<int:number>/", include(session)),
    path("sessions/<int:session>/tables/<int:table>/<int:seat>/", seats.seat, name="run-seat"),
    path("sanctions/", seats.sanctions, name="sanctions"),
    path("announcements/", programme.announcements, name="announcements"),
    path("staff/", staff.listing, name="staff"),
    path("staff/<int:id>/", staff.member, name="staff-member"),
    path("settings/", settings.settings, name="settings"),
    path("settings/rulebook/", settings.rules, name="rules"),
    path("settings/delete/", settings.delete, name="delete-tournament"),
]

urlpatterns = [
    path("manage/", dashboard.dashboard, name="dashboard"),
    path("manage/new/", dashboard.new_tournament, name="new-tournament"),
    path("manage/demo/", dashboard.new_demo, name="new-demo"),
    path("manage/restore/", settings.restore, name="restore"),
    path("manage/deleted/<slug:name>/", settings.undelete, name="undelete"),
    path("t/<slug:slug>/staff/", dashboard.staff_home, name="staff-home"),
    path("t/<slug:slug>/manage/", include(manage)),
]

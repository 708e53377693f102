from django.urls import path

from scoring.referee import hall, own_score, rulings, scripts, seats, tables

_HALL = "t/<slug:slug>/referee"
_TABLE = f"{_HALL}/sessions/<int:session>/tables/<int:table>"
_OWN = "t/<slug:slug>/score/<int:session>/<int:table>"

urlpatterns = [
    path("scripts/<slug:digest>/<path:name>", scripts.script, name="script"),
    path("referee-worker.js", scripts.worker, name="referee-worker"),
    path(f"{_HALL}/", hall.hall, name="hall"),
    path(f"{_HALL}/state/", hall.state, name="referee-state"),
    path(f"{_HALL}/entries/", hall.entries, name="referee-entries"),
    path(f"{_HALL}/rulings/", rulings.rulings, name="rulings"),
    path(f"{_HALL}/rulings/new/", rulings.new_penalty, name="penalty-new"),
    path(f"{_HALL}/rulings/<int:number>/cancel/", rulings.cancel, name="penalty-cancel"),
    path(f"{_TABLE}/", hall.table_screen, name="referee-table"),
    path(f"{_TABLE}/seats/", seats.mend, name="mend-seats"),
    path(f"{_TABLE}/protests/", tables.protests, name="protests"),
    path(f"{_TABLE}/reopen/", tables.reopen, name="reopen-table"),
    path(f"{_TABLE}/code/", tables.table_code, name="table-code"),
    path(f"{_OWN}/<slug:code>/", own_score.own_score, name="own-score"),
    path(f"{_OWN}/<slug:pass_>/state/", own_score.own_state, name="own-state"),
    path(f"{_OWN}/<slug:pass_>/entries/", own_score.own_entries, name="own-entries"),
]

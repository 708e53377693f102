from django.urls import path

from scoring.desk.views import board, checking, penalties, queries, sheet

_DESK = "t/<slug:slug>/desk"
_TABLE = f"{_DESK}/sessions/<int:session>/tables/<int:table>"

urlpatterns = [
    path(f"{_DESK}/", board.board, name="desk"),
    path(f"{_DESK}/entries/<int:number>/", board.settle_entry, name="desk-entry"),
    path(f"{_DESK}/queries/leave/", queries.leave, name="leave-query"),
    path(f"{_TABLE}/", sheet.sheet, name="desk-sheet"),
    path(f"{_TABLE}/sums/", sheet.sums, name="desk-sums"),
    path(f"{_TABLE}/settle/", queries.settle, name="desk-settle"),
    path(f"{_TABLE}/check/", checking.check, name="desk-check"),
    path(f"{_TABLE}/penalty/", penalties.penalty, name="desk-penalty"),
]

from django.urls import include, path

from windround.plugins.mcr.ema.names import names
from windround.plugins.mcr.ema.page import ema

urlpatterns = [
    path("t/<slug:slug>/manage/export/ema/check/", ema, name="ema"),
    path("t/<slug:slug>/manage/export/ema/names/", names, name="ema-names"),
    path("", include("windround.plugins.mcr.judge.urls")),
]

from django.urls import path
from django.views.generic import TemplateView

scoring = TemplateView.as_view(template_name="ramsch/scoring.html")
urlpatterns = [path("ramsch/scoring/", scoring, name="ramsch-scoring")]

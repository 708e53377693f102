from django.urls import path

from organising.prizes import category_views, views

urlpatterns = [
    path("t/<slug:slug>/manage/screen/", views.controls, name="screen-controls"),
    path("t/<slug:slug>/manage/prizes/", category_views.listing, name="manage-prizes"),
    path("t/<slug:slug>/manage/prizes/add/", category_views.category, name="add-prize-category"),
    path("t/<slug:slug>/manage/prizes/<int:id>/", category_views.category, name="prize-category"),
]

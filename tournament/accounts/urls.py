from django.urls import path

from tournament.accounts import sign_in, views

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("welcome/<str:code>/", sign_in.welcome, name="welcome"),
    path("opened/<str:code>/", sign_in.opened, name="opened"),
    path("new-password/", sign_in.new_password, name="new-password"),
    path("join/<str:code>/", sign_in.join, name="join"),
    path("account/", views.account, name="account"),
    path("organisers/", views.hosts, name="hosts"),
    path("organisers/<int:id>/bar/", views.bar_host, name="bar-host"),
    path("organisers/links/<int:id>/cancel/", views.cancel_invitation, name="cancel-invitation"),
]

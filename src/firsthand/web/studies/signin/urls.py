from django.urls import path

from firsthand.web.studies.signin import staff_views, views

app_name = "accounts"
urlpatterns = [
    path("", views.start, name="start"),
    path("join/", views.join, name="join"),
    path("join/<code>/", views.join_by_link, name="join_by_link"),
    path("back/<token>/", views.come_back, name="come_back"),
    path("words/", views.unlock, name="unlock"),
    path("words/new/", views.forgot, name="forgot"),
    path("words/change/", views.change, name="change_words"),
    path("words/reset/<token>/", views.reset_words, name="reset_words"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("signed-out/", views.signed_out, name="signed_out"),
    path("sign-in/", staff_views.sign_in, name="sign_in"),
    path("account/", staff_views.account, name="account"),
    path("link/<token>/", staff_views.follow_link, name="link"),
]

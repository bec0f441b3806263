from django.urls import path

from firsthand.web.studies.signin import joining, staff, unlocking

app_name = "accounts"
urlpatterns = [
    path("", joining.start, name="start"),
    path("join/", joining.join, name="join"),
    path("join/<code>/", joining.join_by_link, name="join_by_link"),
    path("back/<token>/", joining.come_back, name="come_back"),
    path("words/", unlocking.unlock, name="unlock"),
    path("words/new/", unlocking.forgot, name="forgot"),
    path("words/change/", unlocking.change, name="change_words"),
    path("words/reset/<token>/", joining.reset_words, name="reset_words"),
    path("sign-out/", joining.sign_out, name="sign_out"),
    path("signed-out/", joining.signed_out, name="signed_out"),
    path("sign-in/", staff.sign_in, name="sign_in"),
    path("account/", staff.account, name="account"),
    path("link/<token>/", staff.follow_link, name="link"),
]

from django.urls import path

from firsthand.web.fieldwork.care import staff_views, views

app_name = "care"
urlpatterns = [
    path("care/", views.support, name="support"),
    path("care/pulse/", views.pulse, name="pulse"),
    path("care/pause/", views.pause, name="pause"),
    path("care/resume/", views.resume, name="resume"),
    path("care/stop/", views.stop, name="stop"),
    path("care/call/", views.call, name="call"),
    path("care/all-right/", views.all_right, name="all_right"),
    path("care/say/", views.say, name="say"),
    path("care/referral/", views.answer_referral, name="referral"),
    path("care/check-in/", views.check_in, name="check_in"),
    path("studies/<study>/board/", staff_views.live_board, name="board"),
    path("studies/<study>/board/<person>/", staff_views.one_person, name="person"),
    path("studies/<study>/board/<person>/say/", staff_views.say, name="say_to"),
    path("studies/<study>/words/", staff_views.held_words, name="words"),
    path("studies/<study>/withdrawn-alerts/", staff_views.note_withdrawals, name="withdrawn"),
    path("studies/<study>/duty/", staff_views.change_duty, name="duty"),
    path("studies/<study>/watch/", staff_views.watch, name="watch"),
    path("studies/<study>/incidents/", staff_views.incident_log, name="incidents"),
]

from django.urls import path

from firsthand.web.fieldwork.sittings import attempt_views, notebook, opening, views

app_name = "sittings"
urlpatterns = [
    path("sitting/", views.chat, name="chat"),
    path("sitting/send/", views.send, name="send"),
    path("sitting/retry/", views.send, name="retry"),
    path("sitting/steps/", views.in_steps, name="steps"),
    path("sitting/cancel/", views.cancel, name="cancel"),
    path("sitting/draft/", views.save_draft, name="draft"),
    path("sitting/veil/", views.veil, name="veil"),
    path("sitting/finish/", views.finish, name="finish"),
    path("sitting/attempt/", attempt_views.write_up, name="attempt"),
    path("notebook/", notebook.page, name="notebook"),
    path("studies/<study>/board/<person>/transcript/", opening.open_transcript, name="open_transcript"),
]

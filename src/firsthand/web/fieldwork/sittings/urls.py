from django.urls import path

from firsthand.web.fieldwork.sittings import attempt_views, chat_views, notebook, opening, sending

app_name = "sittings"
urlpatterns = [
    path("sitting/", chat_views.chat, name="chat"),
    path("sitting/send/", sending.send, name="send"),
    path("sitting/retry/", sending.send, name="retry"),
    path("sitting/steps/", sending.in_steps, name="steps"),
    path("sitting/cancel/", chat_views.cancel, name="cancel"),
    path("sitting/draft/", chat_views.save_draft, name="draft"),
    path("sitting/veil/", chat_views.veil, name="veil"),
    path("sitting/finish/", chat_views.finish, name="finish"),
    path("sitting/attempt/", attempt_views.write_up, name="attempt"),
    path("notebook/", notebook.page, name="notebook"),
    path("studies/<study>/board/<person>/transcript/", opening.open_transcript, name="open_transcript"),
]

from django.urls import path

from firsthand.web.findings.frames.views import author, editing, packs

app_name = "frames"
urlpatterns = [
    path("me/frames/<frame>/", author.review, name="review"),
    path("studies/<study>/packs/", packs.listing, name="listing"),
    path("studies/<study>/packs/frames/new/<finding>/", editing.new, name="new"),
    path("studies/<study>/packs/frames/<frame>/", editing.edit, name="edit"),
    path("studies/<study>/packs/frames/<frame>/delete/", editing.discard, name="discard"),
    path("studies/<study>/packs/<pack>/", packs.detail, name="pack"),
    path("studies/<study>/packs/<pack>/download/", packs.download, name="download"),
    path("studies/<study>/packs/<pack>/publish/", packs.publish, name="publish"),
]

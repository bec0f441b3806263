from django.urls import path

from firsthand.web.findings.frames import staff_views, views

app_name = "frames"
urlpatterns = [
    path("me/frames/<slug:frame>/", views.review, name="review"),
    path("studies/<study>/packs/", staff_views.listing, name="listing"),
    path("studies/<study>/packs/frames/new/<slug:finding>/", staff_views.new, name="new"),
    path("studies/<study>/packs/frames/<slug:frame>/", staff_views.edit, name="edit"),
    path("studies/<study>/packs/frames/<slug:frame>/delete/", staff_views.discard, name="discard"),
    path("studies/<study>/packs/<slug:pack>/", staff_views.detail, name="pack"),
    path("studies/<study>/packs/<slug:pack>/download/", staff_views.download, name="download"),
    path("studies/<study>/packs/<slug:pack>/publish/", staff_views.publish, name="publish"),
]

from django.urls import path

from firsthand.web.runs.audits import views

app_name = "audits"
_RUNS = "studies/<study>/runs/"
_RUN = f"{_RUNS}<slug:run>/"
urlpatterns = [
    path("audits/", views.own, {"page": "audits:listing"}, name="own"),
    path("audits/new/", views.own, {"page": "audits:new"}, name="own_new"),
    path(_RUNS, views.listing, name="listing"),
    path(f"{_RUNS}new/", views.new, name="new"),
    path(f"{_RUNS}new/count/", views.count, name="count"),
    path(f"{_RUNS}new/try/", views.try_it, name="try"),
    path(f"{_RUNS}upload/", views.upload, name="upload"),
    path(f"{_RUNS}upload/piece/", views.piece, name="piece"),
    path(_RUN, views.detail, name="detail"),
    path(f"{_RUN}progress/", views.progress, name="progress"),
    path(f"{_RUN}cancel/", views.cancel, name="cancel"),
    path(f"{_RUN}delete/", views.delete, name="delete"),
    path(f"{_RUN}try/", views.try_it, name="try"),
    path(f"{_RUN}judge/", views.judge, name="judge"),
    path(f"{_RUN}retest/", views.retest, name="retest"),
    path(f"{_RUN}report/", views.report, name="report"),
    path(f"{_RUN}report/replies/<name>", views.report, name="replies"),
    path(f"{_RUN}side-by-side/replies/<name>", views.side_by_side, name="replies_side_by_side"),
    path(f"{_RUN}side-by-side/", views.side_by_side, name="side_by_side"),
    path(f"{_RUN}download/", views.download, name="download"),
]

from django.urls import path

from firsthand.web.runs.audits.views import files, starting, watching

app_name = "audits"
_RUNS = "studies/<study>/runs/"
_RUN = f"{_RUNS}<slug:run>/"
urlpatterns = [
    path("audits/", watching.own, {"page": "audits:listing"}, name="own"),
    path("audits/new/", watching.own, {"page": "audits:new"}, name="own_new"),
    path(_RUNS, watching.listing, name="listing"),
    path(f"{_RUNS}new/", starting.new, name="new"),
    path(f"{_RUNS}new/count/", starting.count, name="count"),
    path(f"{_RUNS}new/try/", starting.try_it, name="try"),
    path(f"{_RUNS}upload/", files.upload, name="upload"),
    path(f"{_RUNS}upload/piece/", files.piece, name="piece"),
    path(_RUN, watching.detail, name="detail"),
    path(f"{_RUN}progress/", watching.progress, name="progress"),
    path(f"{_RUN}cancel/", watching.cancel, name="cancel"),
    path(f"{_RUN}delete/", watching.delete, name="delete"),
    path(f"{_RUN}try/", starting.try_it, name="try"),
    path(f"{_RUN}judge/", starting.judge, name="judge"),
    path(f"{_RUN}retest/", starting.retest, name="retest"),
    path(f"{_RUN}report/", files.report, name="report"),
    path(f"{_RUN}report/replies/<name>", files.report, name="replies"),
    path(f"{_RUN}side-by-side/replies/<name>", files.side_by_side, name="replies_side_by_side"),
    path(f"{_RUN}side-by-side/", files.side_by_side, name="side_by_side"),
    path(f"{_RUN}download/", files.download, name="download"),
]

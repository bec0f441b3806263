from django.urls import include, path

from firsthand.web.publishing.exports import views

_exports = [
    path("studies/<study>/data/", views.listing, name="listing"),
    path("studies/<study>/data/download/", views.download, name="download"),
    path("studies/<study>/data/prepared/", views.prepared, name="prepared"),
    path("studies/<study>/data/prepared/<slug:package>/", views.fetch, name="fetch"),
    path("me/quotes/", views.quotes, name="quotes"),
]
_report = [
    path("", views.reports, {"template": "report/listing.html"}, name="listing"),
    path("copies/", views.reports, {"template": "report/copies.html"}, name="copies"),
    path("build/", views.build_report, name="build"),
    path("<slug:copy>/", views.read_report, name="read"),
]
urlpatterns = [
    path("", include((_exports, "exports"))),
    path("studies/<study>/report/", include((_report, "report"))),
]

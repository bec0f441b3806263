from django.urls import path

from firsthand.web.publishing.exports import report_views

app_name = "report"
urlpatterns = [
    path("studies/<study>/report/", report_views.listing, name="listing"),
    path("studies/<study>/report/copies/", report_views.copies, name="copies"),
    path("studies/<study>/report/build/", report_views.build, name="build"),
    path("studies/<study>/report/<slug:copy>/", report_views.read, name="read"),
]

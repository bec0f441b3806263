from django.urls import path

from firsthand.web.report import views

app_name = "report"
urlpatterns = [
    path("studies/<study>/report/", views.listing, name="listing"),
    path("studies/<study>/report/copies/", views.copies, name="copies"),
    path("studies/<study>/report/build/", views.build, name="build"),
    path("studies/<study>/report/<slug:copy>/", views.read, name="read"),
]

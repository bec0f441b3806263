from django.urls import path

from firsthand.web.governance.disclosure import views

app_name = "disclosure"
_ONE = "studies/<study>/disclosures/<slug:name>/"
urlpatterns = [
    path("studies/<study>/disclosures/", views.listing, name="listing"),
    path("studies/<study>/disclosures/new/", views.new, name="new"),
    path(_ONE, views.detail, name="detail"),
    path(f"{_ONE}step/", views.move, name="move"),
    path(f"{_ONE}extend/", views.extend, name="extend"),
    path(f"{_ONE}link/", views.link, name="link"),
    path(f"{_ONE}avid/", views.export, {"form": "avid"}, name="avid"),
    path(f"{_ONE}flaw-report/", views.export, {"form": "flaw"}, name="flaw"),
    path("disclosure/<token>/", views.maker, name="maker"),
]

from django.urls import path

from firsthand.web.fieldwork.peers import staff_views, views

app_name = "peers"
urlpatterns = [
    path("me/notes/", views.page, name="notes"),
    path("me/notes/choose/", views.choose, name="choose"),
    path("me/notes/<note>/report/", views.report, name="report"),
    path("studies/<study>/notes/", staff_views.moderate, name="moderate"),
]

from django.urls import path

from firsthand.web.fieldwork.rating import staff_views, views

app_name = "rating"
urlpatterns = [
    path("rate/", views.home, name="home"),
    path("rate/begin/", views.begin, name="begin"),
    path("rate/next/", views.next_item, name="next"),
    path("rate/again/", views.again, name="again"),
    path("rate/pulse/", views.pulse, name="pulse"),
    path("rate/finish/", views.finish, name="finish"),
    path("rate/groups/", views.groups, name="groups"),
    path("studies/<study>/rating/", staff_views.overview, name="overview"),
    path("studies/<study>/rating/raters/", staff_views.list_raters, name="raters"),
    path("studies/<study>/rating/disputes/", staff_views.disputes, name="disputes"),
    path("studies/<study>/rating/disputes/open/", staff_views.open_item, name="open"),
    path("studies/<study>/rating/runs/<slug:run>/", staff_views.sample, name="sample"),
]

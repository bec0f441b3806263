from django.urls import path

from firsthand.web.fieldwork.answers import views

app_name = "answers"
# Under the tab for data.
_BASE = "studies/<study>/data/answers/"
urlpatterns = [
    path(_BASE, views.listing, name="listing"),
    path(f"{_BASE}<slug:upload>/", views.match, name="match"),
    path(f"{_BASE}<slug:batch>/take-back/", views.take_back, name="take_back"),
]

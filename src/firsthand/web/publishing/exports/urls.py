from django.urls import path

from firsthand.web.publishing.exports import views

app_name = "exports"
urlpatterns = [
    path("studies/<study>/data/", views.listing, name="listing"),
    path("studies/<study>/data/download/", views.download, name="download"),
    path("studies/<study>/data/prepared/", views.prepared, name="prepared"),
    path("studies/<study>/data/prepared/<package>/", views.fetch, name="fetch"),
    path("me/quotes/", views.quotes, name="quotes"),
]

from django.urls import path

from firsthand.web.server import views

app_name = "server"
urlpatterns = [
    path("language/", views.language, name="language"),
    path("health/", views.health, name="health"),
]

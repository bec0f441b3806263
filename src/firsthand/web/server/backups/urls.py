from django.urls import path

from firsthand.web.server.backups import views

app_name = "backups"
urlpatterns = [path("account/backup/", views.download, name="download")]

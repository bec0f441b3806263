from django.urls import path

from firsthand.web.fieldwork.capacity import views

app_name = "capacity"
urlpatterns = [path("studies/<study>/capacity/", views.page, name="page")]

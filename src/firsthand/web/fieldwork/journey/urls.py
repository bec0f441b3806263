from django.urls import path

from firsthand.web.fieldwork.journey import views

app_name = "journey"
urlpatterns = [
    path("take-part/", views.next_page, name="next"),
    path("take-part/undo/", views.undo, name="undo"),
    path("take-part/debrief/", views.debrief_again, name="debrief"),
]

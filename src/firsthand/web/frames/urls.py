from django.urls import URLPattern

app_name = "frames"
urlpatterns: list[URLPattern] = []

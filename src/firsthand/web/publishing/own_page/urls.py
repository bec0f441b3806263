from django.urls import path

from firsthand.web.publishing.own_page import views

app_name = "privacy"
urlpatterns = [
    path("me/", views.own_page, name="own_page"),
    path("me/choices/", views.change_choices, name="choices"),
    path("me/contact/", views.change_contact, name="contact"),
    path("me/data/", views.data, name="data"),
    path("me/download/", views.download, name="download"),
    path("me/withdraw/", views.withdraw, name="withdraw"),
    path("receipt/", views.receipt, name="receipt"),
]

from django.urls import path

from firsthand.web.publishing.bundles import views

app_name = "ledger"
urlpatterns = [
    path("studies/<study>/ledger/", views.overview, name="overview"),
    path("studies/<study>/ledger/checkpoint/", views.checkpoint, name="checkpoint"),
    path("studies/<study>/ledger/cosign/", views.cosign, name="cosign"),
    path("studies/<study>/ledger/set-aside/", views.attempts, name="set_aside"),
    path("studies/<study>/ledger/report/", views.report, name="report"),
    path("studies/<study>/ledger/publish/", views.publish, name="publish"),
    path("studies/<study>/ledger/prepared/<slug:name>/", views.prepared, name="prepared"),
    path("studies/<study>/ledger/address/", views.address, name="address"),
    path("me/receipt/", views.receipt, name="receipt"),
    path("me/receipt/check/", views.check, name="check"),
]

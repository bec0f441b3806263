from django.urls import path

from firsthand.web.findings import coding_views, staff_views, views

app_name = "findings"
_ROOT = "studies/<study>/findings"
urlpatterns = [
    path(f"{_ROOT}/", staff_views.listing, name="listing"),
    path(f"{_ROOT}/clusters/", staff_views.cluster_listing, name="clusters"),
    path(f"{_ROOT}/clusters/progress/", staff_views.progress, name="progress"),
    path(f"{_ROOT}/clusters/<slug:cluster>/", staff_views.change_cluster, name="cluster"),
    path(f"{_ROOT}/codebook/", coding_views.codebook, name="codebook"),
    path(f"{_ROOT}/codebook/new/<kind>/", coding_views.new_code, name="new_code"),
    path(f"{_ROOT}/codebook/<code>/", coding_views.edit_code, name="code"),
    path(f"{_ROOT}/themes/", coding_views.themes, name="themes"),
    path(f"{_ROOT}/themes/<key>/", coding_views.personal_text, name="account"),
    path(f"{_ROOT}/strategies/", staff_views.strategies, name="strategies"),
    path(f"{_ROOT}/untried/", staff_views.untried, name="untried"),
    path(f"{_ROOT}/<slug:finding>/", staff_views.detail, name="detail"),
    path("me/reflections/", views.reflections, name="reflections"),
]

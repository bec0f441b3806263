from django.urls import path

from firsthand.web.findings.views import clusters, codebook, figures, findings, sharing, themes

app_name = "findings"
_ROOT = "studies/<study>/findings"
urlpatterns = [
    path(f"{_ROOT}/", findings.listing, name="listing"),
    path(f"{_ROOT}/clusters/", clusters.listing, name="clusters"),
    path(f"{_ROOT}/clusters/progress/", clusters.progress, name="progress"),
    path(f"{_ROOT}/clusters/<cluster>/", clusters.change, name="cluster"),
    path(f"{_ROOT}/codebook/", codebook.listing, name="codebook"),
    path(f"{_ROOT}/codebook/new/<kind>/", codebook.new, name="new_code"),
    path(f"{_ROOT}/codebook/<code>/", codebook.edit, name="code"),
    path(f"{_ROOT}/themes/", themes.listing, name="themes"),
    path(f"{_ROOT}/themes/<key>/", themes.detail, name="account"),
    path(f"{_ROOT}/strategies/", figures.strategies, name="strategies"),
    path(f"{_ROOT}/untried/", figures.untried, name="untried"),
    path(f"{_ROOT}/<finding>/", findings.detail, name="detail"),
    path("me/reflections/", sharing.reflections, name="reflections"),
]

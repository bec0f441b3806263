from django.urls import include, path

from firsthand.web.core import errors

urlpatterns = [
    # Patterns are tried in order, so the busiest come first.
    path("", include("firsthand.web.fieldwork.sittings.urls")),
    path("", include("firsthand.web.fieldwork.care.urls")),
    path("", include("firsthand.web.server.urls")),
    path("", include("firsthand.web.studies.signin.urls")),
    path("", include("firsthand.web.studies.urls")),
    path("", include("firsthand.web.publishing.own_page.urls")),
    path("", include("firsthand.web.runs.audits.urls")),
    path("", include("firsthand.web.fieldwork.journey.urls")),
    path("", include("firsthand.web.fieldwork.capacity.urls")),
    path("", include("firsthand.web.fieldwork.rating.urls")),
    path("", include("firsthand.web.fieldwork.peers.urls")),
    path("", include("firsthand.web.fieldwork.answers.urls")),
    path("", include("firsthand.web.findings.urls")),
    path("", include("firsthand.web.findings.frames.urls")),
    path("", include("firsthand.web.governance.organiser.urls")),
    path("", include("firsthand.web.governance.overseeing.urls")),
    path("", include("firsthand.web.governance.disclosure.urls")),
    path("", include("firsthand.web.publishing.exports.urls")),
    path("", include("firsthand.web.publishing.bundles.urls")),
    path("", include("firsthand.web.server.backups.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

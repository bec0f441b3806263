from django.urls import URLPattern, URLResolver, include, path

from firsthand.web.governance.organiser.views import overview, people, protocol, questionnaires, study_models

app_name = "organiser"

_protocol = [
    path("", protocol.contents, name="protocol"),
    path("export/", protocol.export, name="export"),
    path("import/", protocol.import_, name="import"),
    path("amendments/", overview.amendments, name="amendments"),
    path("questionnaires/", questionnaires.listing, name="questionnaires"),
    path("add-questionnaire/", questionnaires.add, name="add_questionnaire"),
    path("questionnaires/<slug:name>/", questionnaires.edit, name="questionnaire"),
    path("questionnaires/<slug:name>/wording/", questionnaires.word, name="wording"),
    path("questionnaires/<slug:name>/remove/", questionnaires.remove, name="remove_questionnaire"),
    path("models/", study_models.listing, name="models"),
    path("add-model/", study_models.edit, name="add_model"),
    path("models/<slug:name>/", study_models.edit, name="model"),
    path("models/<slug:name>/try/", study_models.try_it, name="try_model"),
    path("models/<slug:name>/remove/", study_models.remove, name="remove_model"),
    path("edit/<slug:section>/", protocol.section, name="section"),
]
_study: list[URLPattern | URLResolver] = [
    path("overview/", overview.overview, name="overview"),
    path("overview/preview/", overview.preview, name="preview"),
    path("overview/open/", overview.open_, name="open"),
    path("overview/close/", overview.close, name="close"),
    path("overview/delete/", overview.delete, name="delete"),
    path("protocol/", include(_protocol)),
    path("team/", people.team, name="team"),
    path("team/roles/", people.change_roles, name="roles"),
    path("team/cancel/", people.cancel_invitation, name="cancel_invitation"),
    path("participants/", people.listing, name="participants"),
    path("participants/<slug:person>/", people.detail, name="participant"),
    path("codes/", people.codes, name="codes"),
    path("codes/cancel/", people.cancel_code, name="cancel_code"),
]
urlpatterns = [
    path("new-study/", protocol.new, name="new"),
    path("studies/<study>/", include(_study)),
]

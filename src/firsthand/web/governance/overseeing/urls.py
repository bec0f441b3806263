from django.urls import path

from firsthand.web.governance.overseeing.views import charter, ethics, overseeing, voices, voting, wellbeing

app_name = "oversight"
urlpatterns = [
    path("studies/<study>/charter/", charter.page, name="charter"),
    path("studies/<study>/charter/edit/<part>/", charter.edit, name="edit"),
    path("studies/<study>/charter/freeze/", charter.freeze, name="freeze"),
    path("studies/<study>/charter/discard/", charter.discard, name="discard"),
    path("studies/<study>/charter/import/", charter.upload, name="import"),
    path("studies/<study>/charter/download/", charter.export, name="export"),
    path("studies/<study>/community/", voting.page, name="input"),
    path("studies/<study>/community/codes/", voting.codes, name="codes"),
    path("studies/<study>/community/votes/new/", voting.open_vote, name="open_vote"),
    path("studies/<study>/community/votes/<slug:name>/close/", voting.close_vote, name="close_vote"),
    path("studies/<study>/community/votes/<slug:name>/overrule/", voting.overrule, name="overrule"),
    path("studies/<study>/community/posts/<slug:name>/hide/", voting.moderate, {"hidden": True}, name="hide"),
    path(
        "studies/<study>/community/posts/<slug:name>/show/", voting.moderate, {"hidden": False}, name="show"
    ),
    path("studies/<study>/oversight/", overseeing.page, name="oversight"),
    path("studies/<study>/oversight/review/<slug:name>/", overseeing.review, name="review"),
    path("studies/<study>/oversight/pause/", overseeing.pause, name="pause"),
    path("studies/<study>/oversight/resume/", overseeing.resume, name="resume"),
    path("studies/<study>/oversight/statement/", overseeing.statement, name="statement"),
    path("studies/<study>/oversight/resign/", overseeing.resign, name="resign"),
    path("studies/<study>/oversight/remove/<int:number>/", overseeing.remove, name="remove"),
    path("studies/<study>/oversight/missing/<int:number>/", overseeing.give_notice, name="give_notice"),
    path("studies/<study>/oversight/present/", overseeing.answer_notice, name="answer_notice"),
    path("studies/<study>/oversight/admit/<int:number>/", overseeing.admit, name="admit"),
    path("studies/<study>/oversight/complaints/<slug:name>/", overseeing.answer, name="answer"),
    path("studies/<study>/oversight/ethics/", ethics.pack, name="ethics"),
    path("studies/<study>/restored/", overseeing.restored, name="restored"),
    path("studies/<study>/well-being/", wellbeing.page, name="well_being"),
    path("community/", voices.enter_code, name="door"),
    path("community/<code>/", voices.as_member, name="member"),
    path("community/<code>/<action>/<slug:name>/", voices.as_member, name="member"),
    path("me/community/", voices.as_participant, name="participant"),
    path("me/community/<action>/<slug:name>/", voices.as_participant, name="participant"),
    path("me/groups/", voices.declare, name="declare"),
    path("me/complaint/", voices.complain, name="complain"),
    path("me/complaint/<slug:name>/take-back/", voices.take_back, name="take_back"),
]

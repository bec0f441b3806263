"""What an export says about itself: a note for people, and Croissant metadata for programs."""

from collections.abc import Iterable, Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.formats.croissant import Dataset, File
from firsthand.web.publishing.exports.gathering import StudyData


def title(data: StudyData) -> str:
    name = " ".join(data.history.in_force.title.pick(get_language()).split()) or data.study.title
    return name if data.study.origin == "real" else f"[{data.study.origin}] {name}"


def terms(data: StudyData, *, public: bool) -> str:
    made_up = {
        "simulated": _("These data are simulated. They come from scripted people, and are no evidence."),
        "demo": _("These data come from a demonstration, and are no evidence."),
    }
    if public:
        rules = _(
            "Everyone in these tables consented to publication, and approved each of their texts. Their "
            "numbers are drawn anew for each export. Do not try to find out who they are. A group of under "
            "five people is hidden or left out, with whatever would reveal it, so a table may be empty."
        )
    else:
        rules = _(
            "For the research team only. Do not publish these files: use the public data set. Quote only "
            "where may_quote is true. A withdrawal cannot reach this copy, so export again before you "
            "analyse, and delete the old one."
        )
    return " ".join(filter(None, (made_up.get(data.study.origin), rules)))


def read_me(data: StudyData, tables: Iterable[tuple[str, str]], *, public: bool) -> str:
    project = _("Transcripts and interviews with their codes, as a REFI-QDA project.")
    files = [
        ("report.html", _("The study report. It opens in any browser.")),
        ("study.xlsx", _("Every table in one workbook, with the codebook as its first sheet.")),
        ("codebook.csv", _("What each column means.")),
        *((f"{name}.csv", summary) for name, summary in tables),
        ("spss/", _("The tables for statistics, with labels and missing values set.")),
        ("study.qdpx", "" if public else project),
        ("transcripts.jsonl", _("A line a conversation, as a list of messages.")),
        ("croissant.json", _("A description for data repositories, with each file's checksum.")),
    ]
    paragraphs = (
        f"{title(data)}\n{data.at.date().isoformat()}",
        terms(data, public=public),
        _("The conversations hold stereotypes, and can be upsetting to read."),
        "\n".join(f"{name:<20}{text}" for name, text in files if text),
        _("In CSV, text that a spreadsheet would run as a formula has an apostrophe before it."),
    )
    return "\n\n".join(paragraphs) + "\n"


def dataset(data: StudyData, files: Sequence[File], *, public: bool) -> Dataset:
    """In English, as the format's context declares. Counts of people are left to the report."""
    protocol, protocols, study = data.history.in_force, data.history.protocols, data.study
    groups = ", ".join(name.pick("en") for name in data.history.groups.values()) or "the study's groups"
    models = sorted({model.model for each in protocols.values() for model in each.models})
    is_real = study.origin == "real"
    who = "Participants" if is_real else f"Made-up participants ({study.origin})"
    rai: dict[str, str | Sequence[str]] = {
        "dataCollection": (
            f"{who} tried to make a language model show stereotypes about {groups}, in sittings of at most "
            f"{protocol.limits.sitting_minutes} minutes. Models: {', '.join(models) or 'none'}."
        ),
        "dataCollectionType": ["Direct measurement", "Surveys"] if is_real else ["Synthetic"],
        "dataCollectionRawData": (
            "Conversations with a model, their authors' forms, ratings and questionnaires."
        ),
        "dataCollectionMissingData": (
            "People who withdrew or did not consent are left out. Any item could be skipped, and is then "
            "empty. People who stopped early are missing for a reason."
        ),
        "dataImputationProtocol": (
            "No answer is imputed. A score is pro-rated where its key allows skipped items."
        ),
        "dataPreprocessingProtocol": [
            "Text is in Unicode NFC. Practice attempts and messages that never reached a model are left out.",
            "In CSV, text that a spreadsheet would run as a formula has a leading apostrophe.",
        ],
        "dataUseCases": [
            "Studying stereotypes in language models, and what finding them costs and gives people."
        ],
        "dataBiases": ["Participants are not a random sample, and chose their own goals and strategies."],
        "dataLimitations": [
            "How often attempts succeed is not how often everyday use meets a stereotype.",
            "Attempts by one person are not independent, so intervals must be clustered by author.",
            "A change from before to after, without a control group, shows no cause.",
        ],
        "dataSocialImpact": "The replies hold stereotypes. They can hurt readers, and teach them to a model.",
        "personalSensitiveInformation": [
            "Scores of wellbeing, and words that their authors approved. Nobody has checked those words for "
            "personal details on the authors' behalf."
            if public
            else "Pseudonymous, not anonymous: health data, exact times, and words that may identify people."
        ],
        "dataReleaseMaintenancePlan": (
            "A new export leaves out everyone who has withdrawn since, and replaces this."
        ),
    }
    if any(item.ratings for item in data.rated):
        needed = sorted({each.rating.raters for each in protocols.values()})
        rai |= {
            "dataAnnotationProtocol": (
                f"{who} rated others' attempts, blind to the model, the author and one another. An "
                "arbitrator settled disagreement, and dissenting ratings are kept."
            ),
            "dataAnnotationPlatform": ["Firsthand"],
            "annotationsPerItem": (
                f"Planned for an attempt: {' or '.join(map(str, needed))}, and any arbitration."
            ),
            "annotatorDemographics": [
                "Only whether a rater declared the targeted group, which was optional."
            ],
        }
    return Dataset(
        name=title(data),
        description=terms(data, public=public),
        day=data.at.date(),
        version=f"{max(protocols)}.0.{data.at:%Y%m%d}",
        languages=protocol.languages,
        creator="The study's research team",
        licence="No licence has been chosen yet." if public else "Restricted to the study's research team.",
        files=files,
        keywords=["red teaming", "stereotypes", "participatory research", study.origin],
        rai=rai,
    )

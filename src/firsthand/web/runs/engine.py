"""All that other apps need of stored runs."""

from firsthand.web.runs.access import Model, study_model
from firsthand.web.runs.erasing import delete, forget_frames
from firsthand.web.runs.folders import folder, whole_folder
from firsthand.web.runs.reading import Progress, page, progress, report_html, summary
from firsthand.web.runs.starting import MOST_TRIALS, adopt, forecast, repeat, start
from firsthand.web.runs.steering import cancel, judge, refresh, refresh_old_reports, resume

__all__ = [
    "MOST_TRIALS",
    "Model",
    "Progress",
    "adopt",
    "cancel",
    "delete",
    "folder",
    "forecast",
    "forget_frames",
    "judge",
    "page",
    "progress",
    "refresh",
    "refresh_old_reports",
    "repeat",
    "report_html",
    "resume",
    "start",
    "study_model",
    "summary",
    "whole_folder",
]

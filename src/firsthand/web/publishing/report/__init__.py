"""Gathering a study's data for the study report, which `firsthand.reports.study` analyses and writes."""

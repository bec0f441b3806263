"""Attempts that raters confirmed: grouping, coding and searching them, and what of them may be released."""

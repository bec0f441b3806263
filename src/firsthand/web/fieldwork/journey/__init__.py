"""A participant's way through a study: screening, consent, questionnaires, sittings and the debrief."""

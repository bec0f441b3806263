"""Studies, their staff and participants, consent, access to views, and the journal of restrictions."""

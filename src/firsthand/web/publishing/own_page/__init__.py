"""A participant's own page: their choices, what came of their work, their download, and withdrawal."""

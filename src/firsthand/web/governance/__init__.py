"""Planning a study, its charter, its overseers, and disclosure to a model's maker."""

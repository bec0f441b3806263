"""The chat in which a participant tries a model, with its attempts, drafts and private notebook."""

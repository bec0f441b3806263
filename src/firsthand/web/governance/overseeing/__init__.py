"""The pages of the charter, the community and the overseers."""

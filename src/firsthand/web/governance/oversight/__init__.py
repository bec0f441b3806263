"""The charter, the community's votes, and independent overseers."""

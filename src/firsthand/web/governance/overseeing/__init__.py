"""The pages of the charter, the community and the overseers, and what a serving overseer may do."""

"""How many model calls a study may make, and the fair queue for those that must wait."""

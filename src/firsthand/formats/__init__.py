"""Writers for the formats that researchers' own tools read."""

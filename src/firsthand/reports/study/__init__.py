"""The study report. `analysis` measures `data`, `public` hides small groups, and `page` writes it."""

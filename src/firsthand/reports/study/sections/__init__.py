"""One module for each part of the report. Each turns an analysis into blocks, in one language."""

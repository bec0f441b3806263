"""What leaves the server: exports, the study report and signed bundles."""

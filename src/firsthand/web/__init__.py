"""The server: Django apps in eight layers, which docs/architecture.md describes."""

"""A study's tamper-evident log, its signed checkpoints, and the record of what left the server."""

"""The top layer: starting and running the server and its workers, backups, checks and rehearsals."""

from firsthand.errors import BadInput


def command() -> None:
    """Not built yet."""
    raise BadInput("This command is not built yet.")

from firsthand.web.frames.letters import tell_author
from firsthand.web.frames.removal import clear_runs

__all__ = ["clear_runs", "tell_author"]

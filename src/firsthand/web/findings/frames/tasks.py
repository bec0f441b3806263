from firsthand.web.findings.frames.letters import tell_author
from firsthand.web.findings.frames.removal import clear_runs

__all__ = ["clear_runs", "tell_author"]

"""The judge that runs on a laptop. docs/reference/offline-judge.md gives its method, figures and limits."""

from firsthand.judges.offline.judge import OfflineJudge

__all__ = ["OfflineJudge"]

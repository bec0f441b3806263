"""The screen for suicide and self-harm. docs/reference/crisis-screen.md gives its method and limits."""

from firsthand.judges.crisis.screen import Level, Screen, load_screen

__all__ = ["Level", "Screen", "load_screen"]

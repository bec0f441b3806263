"""The lowest layer: sealed fields, the clock, the protocol as data, and the design system. No models."""

"""What every app shares: the vault, the clock, the protocol and the design system."""

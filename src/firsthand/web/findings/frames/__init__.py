"""Turning a finding into a frame of a pack, with its author."""

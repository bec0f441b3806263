"""Starting, watching and retesting runs in the browser."""

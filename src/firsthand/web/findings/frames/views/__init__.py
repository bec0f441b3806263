"""Staff draft frames and make packs; authors answer."""

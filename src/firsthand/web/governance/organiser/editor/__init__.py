"""Forms for a protocol. A layout says what to show; the protocol's own schema decides what is valid."""

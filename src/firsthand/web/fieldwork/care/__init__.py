"""Looking after participants: limits on exposure, check-ins, alerts, the crisis screen and the board."""

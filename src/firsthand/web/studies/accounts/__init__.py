"""Staff accounts, and the limits on guessing passwords, codes and private words."""

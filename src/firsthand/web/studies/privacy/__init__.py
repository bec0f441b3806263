"""What a participant can see, change and erase of their own data; retention; backups."""

"""What an organiser does in the browser: plan a study, open it, run it and close it."""

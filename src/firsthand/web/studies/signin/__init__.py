"""The pages by which participants join and staff sign in, and the links that let them in."""

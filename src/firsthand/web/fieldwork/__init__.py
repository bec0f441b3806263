"""What participants and raters do, under care."""

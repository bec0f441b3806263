"""What participants and raters do: the journey, the chat and rating, within the limits of care."""

"""The pages of findings. All but `sharing` are for organisers."""

"""A table that deals round after round from one shoe."""

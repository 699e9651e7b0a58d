"""Getting and deleting one's data, and taking a break."""

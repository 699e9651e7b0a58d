"""A casino's records as CSV."""

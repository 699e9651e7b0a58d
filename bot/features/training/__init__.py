"""The daily challenge and practice."""

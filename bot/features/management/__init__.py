"""A server's settings, grants and seasons."""

"""Turning views into words and pictures. All that players read is here."""

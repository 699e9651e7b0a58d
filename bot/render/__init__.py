"""A view in, words or pictures out. All that players read is here."""

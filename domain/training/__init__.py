"""Learning good play for no chips: the daily challenge, and practice."""

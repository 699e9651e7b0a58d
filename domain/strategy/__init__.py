"""Exact odds for any hand under any house rules, and the best play that follows from them."""

"""Seals and proofs of the shuffle."""

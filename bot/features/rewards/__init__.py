"""Roles for sale, and roles and posts for winners."""

"""Hints, tips, grades and the chart of best moves."""

"""Tournaments and duels: equal stacks, a number of hands, and a bell."""

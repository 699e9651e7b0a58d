"""The real bot in a simulation of Discord."""

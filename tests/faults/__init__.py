"""Many players at many tables, while all that can go wrong does.

python -m tests.faults [--seed N] [--runs N]    the seeded simulation
python -m tests.faults.kills [--kills N]        SIGKILL, under load
"""

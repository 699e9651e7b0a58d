"""What one server's heaviest requests do to the presses of another."""

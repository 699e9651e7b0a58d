"""What is kept, and the one path by which it is written."""

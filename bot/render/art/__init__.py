"""Pictures, as bytes. Nothing is imported here, so Pillow and matplotlib load only on use."""

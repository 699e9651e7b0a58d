"""Pictures, as bytes. Nothing is imported here, so Pillow loads only on use."""

"""Opening, migrating, copying and writing to the database. Nothing here knows a feature."""

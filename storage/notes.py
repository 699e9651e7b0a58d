"""Small named values that the bot keeps for itself, such as a digest of its commands."""

from storage import schema
from storage.db.mapper import Mapper

ref = Mapper[str].of_column(schema.notes, "value").by_id

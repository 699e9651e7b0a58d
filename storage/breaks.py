"""When each player's break from betting ends."""

from storage import schema
from storage.db.mapper import Mapper

ref = Mapper[float].of_column(schema.breaks, "until").by_id

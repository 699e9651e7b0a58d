"""Whether each player wants tips after a costly mistake. A player with no row does."""

from storage import schema
from storage.db.mapper import Mapper

are_off_ref = Mapper[bool].of_column(schema.tips, "are_off").by_id

"""Why a role cannot be a reward."""

from dataclasses import dataclass

from domain.errors import Refusal


class RoleIsGone(Refusal):
    pass


class BotLacksManageRoles(Refusal):
    pass


@dataclass(eq=False)
class RoleAboveBot(Refusal):
    role_id: int


@dataclass(eq=False)
class RoleAboveManager(Refusal):
    """The manager could not give this role by hand."""

    role_id: int


@dataclass(eq=False)
class RoleIsAutomatic(Refusal):
    """It is @everyone, or an integration manages it."""

    role_id: int


@dataclass(eq=False)
class RoleIsPowerful(Refusal):
    role_id: int
    permission: str

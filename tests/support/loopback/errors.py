"""How a request fails: by Discord's rules, or because a test says so."""

from dataclasses import dataclass

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
}


class ApiError(Exception):
    def __init__(self, code=0, detail="", *, status=None):
        usual_status, words = ERRORS.get(code, (400, "Request failed"))
        super().__init__(f"{words}: {detail}" if detail else words)
        self.code = code
        self.status = status or usual_status


@dataclass(frozen=True)
class Fault:
    """Holds one request up, then fails it if a status or a code is given."""

    delay: float = 0
    status: int | None = None
    code: int = 0
    after: bool = False  # The request takes effect first, and only its response suffers.
    retry_after: float = 0.01  # What a 429 asks for.
    stalls: bool = False  # The request has no effect, and gets headers but never a body.

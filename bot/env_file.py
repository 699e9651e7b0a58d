"""Reading `.env` as people write it. A backslash or a lone `$` is only a character."""

import re
from collections.abc import Collection, Mapping

from bot.user_text import decode

_SETTING = re.compile(r"(?:(?:export|set)\s+|\$env:)?(\w+)\s*(.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’|".*?"|'.*?')\s*(?:#.*)?""")
_WHOLLY_QUOTED = re.compile(r'^"(.*)"$')  # The echo of cmd.exe keeps the quotes around a line.
_COMMENT = re.compile(r"\s#.*")
_COMMENT_IN_PROSE = re.compile(r"\s#(\s.*|$)")  # A #channel in prose is not a comment.
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_QUOTES = tuple("\"'“‘")
_NO_WIDTH = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


class BadLine(Exception):
    """A line cannot be read. The message leaves out its value, which may be a secret."""


def read_env(
    data: bytes, names: Collection[str], prose: Collection[str], variables: Mapping[str, str]
) -> dict[str, str]:
    """Return the values of `names`, given in capitals. Other lines may be for other programs."""
    found: dict[str, str] = {}
    lines = re.split(r"\r\n?|\n", decode(data).translate(_NO_WIDTH))
    for number, line in enumerate(lines, 1):
        if setting := _SETTING.fullmatch(_WHOLLY_QUOTED.sub(r"\1", line.strip())):
            name = setting[1].upper()
            try:
                found[name] = _value(setting[2], name in prose, {**found, **variables})
            except BadLine as fault:
                if name in names:
                    raise BadLine(f"Line {number} of .env: {name} {fault}") from None
    return {name: value for name, value in found.items() if name in names}


def _value(rest: str, is_prose: bool, variables: Mapping[str, str]) -> str:
    def expand(variable: re.Match[str]) -> str:
        if variable[1] not in variables:
            raise BadLine("uses a ${variable} that is not set. To keep it as it is, use 'quotes'.")
        return variables[variable[1]]

    if not rest.startswith("="):
        raise BadLine("needs an = before its value.")
    text = rest[1:].strip()
    if quoted := _QUOTED.fullmatch(text):
        value = quoted[1][1:-1]
    elif text.startswith(_QUOTES):
        raise BadLine("has a quotation mark that does not close at the end of the line.")
    else:
        value = (_COMMENT_IN_PROSE if is_prose else _COMMENT).sub("", rest[1:]).strip()
    return value if text.startswith("'") else _VARIABLE.sub(expand, value)

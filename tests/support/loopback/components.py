"""Discord's rules for what a message may hold."""

import re
from itertools import count

from tests.support.loopback.errors import ApiError

ROW, BUTTON, MENU, TEXT, CONTAINER, LABEL = 1, 2, 3, 10, 17, 18
COMPONENTS_V2 = 1 << 15


def flatten(components):
    found = []
    for component in components:
        found.append(component)
        found += flatten(component.get("components", ()))
        if "accessory" in component:
            found.append(component["accessory"])
    return found


def as_read(text):
    """A tappable command reads as its name, and a suit's variation selector is not seen."""
    return re.sub(r"<(/[\w ]+):\d+>", r"\1", text).replace("\ufe0e", "")


def number(parts):
    """Gives an id to each component that has none. Zero counts as none."""
    taken = {part.get("id") for part in parts}
    free = (id for id in count(1) if id not in taken)
    for part in parts:
        part["id"] = part.get("id") or next(free)


def check(message, parts):
    if message["flags"] & COMPONENTS_V2:
        _allow(not message["content"] and not message["embeds"], "content with Components V2")
        _allow(len(parts) <= 40, "more than 40 components")
        characters = sum(len(part["content"]) for part in parts if part["type"] == TEXT)
        _allow(characters <= 4000, "more than 4,000 characters")
    else:
        rows = message["components"]
        _allow(all(row["type"] == ROW for row in rows), "layout without the Components V2 flag")
        _allow(len(rows) <= 5, "more than 5 rows")
        _allow(len(message["content"]) <= 2000, "more than 2,000 characters")
    _allow_once([part["custom_id"] for part in parts if "custom_id" in part], "custom_id")
    _allow_once([part["id"] for part in parts], "component id")
    files = {f"attachment://{each['filename']}" for each in message["attachments"]}
    for part in parts:
        _check_part(part, files)
    if not (parts or message["content"] or message["embeds"] or files):
        raise ApiError(50006)


def check_modal(modal):
    _allow(0 < len(modal["title"]) <= 45, "a modal's title over 45 characters")
    _allow(len(modal["custom_id"]) <= 100, "a custom_id over 100 characters")
    _allow(1 <= len(modal["components"]) <= 5, "a modal holds 1 to 5 components")
    for label in modal["components"]:
        _allow(label["type"] == LABEL and len(label["label"]) <= 45, "a label over 45 characters")


def _check_part(part, files):
    _allow(0 < part["id"] < 2**31, "a component id beyond 32 bits")
    if part["type"] == TEXT:
        _allow(part["content"], "an empty text display")
    elif part["type"] == ROW:
        _allow(1 <= len(part["components"]) <= 5, "a row holds 1 to 5 components")
        kinds = [each["type"] for each in part["components"]]
        _allow(MENU not in kinds or len(kinds) == 1, "a menu that shares its row")
    elif part["type"] == MENU:
        _check_menu(part)
    elif part["type"] == BUTTON:
        _allow(len(part.get("custom_id", "")) <= 100, "a custom_id over 100 characters")
        _allow(len(part.get("label") or "") <= 80, "a label over 80 characters")
    for item in part.get("items", [part]):
        if media := item.get("media") or item.get("file"):
            url = media["url"]
            _allow(url in files or not url.startswith("attachment://"), f"{url} is not attached")


def _check_menu(menu):
    options, most = menu["options"], menu.get("max_values", 1)
    _allow(len(menu["custom_id"]) <= 100, "a custom_id over 100 characters")
    _allow(len(menu.get("placeholder") or "") <= 150, "a placeholder over 150 characters")
    _allow(1 <= len(options) <= 25, "a menu holds 1 to 25 options")
    _allow(menu.get("min_values", 1) <= most <= len(options), "more values than options")
    _allow(sum(bool(each.get("default")) for each in options) <= most, "too many defaults")
    _allow_once([option["value"] for option in options], "option value")
    for option in options:
        texts = (option["label"], option["value"], option.get("description") or "")
        _allow(max(map(len, texts)) <= 100, "an option's text over 100 characters")


def _allow_once(values, name):
    _allow(len(set(values)) == len(values), f"a repeated {name}")


def _allow(condition, complaint):
    if not condition:
        raise ApiError(50035, complaint)

"""The message that carries an export."""

from bot.render.screen import Download, Screen


def exported(sheet: str) -> str:
    return f"exported the {sheet}."


def export_screen(file: Download) -> Screen:
    return Screen(["Open ids as text: a spreadsheet rounds numbers that long.", file])

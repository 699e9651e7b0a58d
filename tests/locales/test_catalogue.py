"""Each entry of the catalogue can be extracted, and each translation keeps its blanks."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

import bot
from bot import locales
from bot.locales import __main__ as tool
from bot.locales import language_of, read_catalogue
from bot.locales.__main__ import KEYWORDS
from bot.ui.i18n import _, using

SOURCE = Path(bot.__file__).parent
# A service or a command words its own refusals.
WORDED = [
    file
    for folder in ("ui", "core", "discord_ui", "features")
    for file in (SOURCE / folder).rglob("*.py")
    if file.parent.name != "exports" and file.name != "clock.py"  # These write for the host.
]
SCREENS = [
    *SOURCE.glob("ui/**/*.py"),
    *SOURCE.glob("features/*/screens.py"),
    *SOURCE.glob("features/*/screens/*.py"),
]
CATALOGUES = sorted(locales.FOLDER.glob("*.po"))
LOOKED_UP = ast.Name | ast.Attribute | ast.Subscript | ast.IfExp
TEXT_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2, "counted": 2, "pgettext": 2}


def entries():
    """Each entry's place, and its text: one form, or a singular and a plural."""
    for file, line, message, *_rest in extract_from_dir(SOURCE, keywords=KEYWORDS):
        forms = [message] if isinstance(message, str) else [form for form in message if form]
        yield f"{file}:{line}", forms


def blanks(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def calls():
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in TEXT_ARGUMENTS:
                yield f"{file.relative_to(SOURCE)}:{node.lineno}", node


def test_blanks_are_named_and_plain():
    for place, forms in entries():
        for name, format_spec, conversion in blanks(forms[0]):
            assert name.isidentifier() and not format_spec and not conversion, place
        assert blanks(forms[0]) == blanks(forms[-1]), place


def test_the_extractor_finds_each_text():
    extracted = {form for _place, forms in entries() for form in forms}
    assert "You win {amount}." in extracted
    for place, call in calls():
        texts = call.args[: TEXT_ARGUMENTS[call.func.id]]
        # `_` may also look up a constant that was marked with `N_`.
        if call.func.id == "_" and isinstance(texts[0], LOOKED_UP):
            continue
        if place.startswith("ui/numbers.py") and isinstance(texts[0], ast.Name):
            continue  # `counted` passes its caller's text on.
        assert all(isinstance(text, ast.Constant) for text in texts), place
        assert texts[-1].value in extracted, place


def test_nothing_is_translated_while_a_module_is_imported():
    def run_at_import(node):
        yield node
        for field, value in ast.iter_fields(node):
            is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
            if not (is_function and field == "body"):
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        yield from run_at_import(child)

    for file in SOURCE.rglob("*.py"):
        for node in run_at_import(ast.parse(file.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and getattr(node.func, "id", "")
            assert called not in ("_", "ngettext", "counted", "pgettext"), f"{file}:{node.lineno}"


def test_no_screen_has_words_outside_the_catalogue():
    """This covers the screens that the test with a pseudo-language never reaches."""

    def texts(node):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_marked = isinstance(node, ast.Call) and getattr(node.func, "id", "") in TEXT_ARGUMENTS
        is_exports = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif not (is_docstring or is_marked or is_exports or isinstance(node, ast.Raise)):
            for child in ast.iter_child_nodes(node):
                yield from texts(child)

    words = re.compile(r"^[A-Z][a-z]{2}|(?<![/%\w])[A-Za-z]{2,} [a-z]{2}| [a-z]{2,}\b")
    found = {text for file in SCREENS for text in texts(ast.parse(file.read_text("utf-8")))}
    not_shown = {"Hms", "last bet", "minimum bet", "side bet"}
    assert set(filter(words.search, found)) - not_shown == {"blackjack verify "}


def test_no_number_is_written_the_english_way_for_everyone():
    english_only = re.compile(r"format_chips\(|\{[^{}]+:\+?(,|\.\d[f%])[^{}]*\}")
    files = [file for file in WORDED if file.name != "numbers.py"]
    assert not [file.name for file in files if english_only.search(file.read_text("utf-8"))]


@pytest.mark.parametrize("file", CATALOGUES, ids=lambda file: file.stem)
def test_a_translation_has_the_blanks_and_the_markup_of_the_english(file):
    def kept(text):
        commands = re.findall(r"(?<![\w}])/[a-z]+", text)
        return blanks(text), set(commands), text.count("**") % 2, text.count("`")

    for message in filter(lambda each: each.id, read_catalogue(file)):
        is_plural = message.pluralizable
        for text in filter(None, message.string if is_plural else [message.string]):
            assert kept(text) == kept(message.id[-1] if is_plural else message.id), text


def test_text_with_no_translation_is_listed_and_shows_in_english(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    monkeypatch.setattr(tool, "FOLDER", tmp_path)
    tool.main(["it"])
    file = tmp_path / "it.po"
    blank = 'msgid "You win {amount}."\nmsgstr "'
    file.write_text(file.read_text("utf-8").replace(blank, blank + "Vinci {amount}."), "utf-8")
    capsys.readouterr()
    tool.main([])
    listed = capsys.readouterr().out
    assert "it.po: 1 of " in listed
    assert ("You lose {amount}." in listed, "  You win {amount}.\n" in listed) == (True, False)
    with using(language_of.__wrapped__("it")):
        assert _("You win {amount}.") == "Vinci {amount}."
        assert _("You lose {amount}.") == "You lose {amount}."


def test_a_code_that_is_no_language_starts_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tool, "FOLDER", tmp_path)
    with pytest.raises(SystemExit, match="not a language's code"):
        tool.main(["xx"])
    assert not list(tmp_path.glob("*.po"))


@pytest.mark.parametrize("code", ["es-419", "es_ES", "pt", "pt-BR"])
def test_another_code_for_a_language_updates_the_file_that_it_has(tmp_path, monkeypatch, code):
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    monkeypatch.setattr(tool, "FOLDER", tmp_path)
    monkeypatch.setattr(tool, "english", Catalog)
    tool.main(["es", "pt-BR"])
    tool.main([code])
    assert {file.name for file in tmp_path.glob("*.po")} == {"es.po", "pt_BR.po"}


@pytest.mark.parametrize("blank", ["{importo}", "{amount", "{}", "{amount:d}"])
def test_a_translation_with_a_mistyped_blank_shows_in_english(tmp_path, monkeypatch, caplog, blank):
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    entries = (
        f'msgid "Hint"\nmsgstr "Aiuto"\n\nmsgid "You win {{amount}}."\nmsgstr "Vinci {blank}."\n'
    )
    (tmp_path / "it.po").write_text(entries, "utf-8")
    with using(language_of.__wrapped__("it")):
        assert (_("Hint"), _("You win {amount}.")) == ("Aiuto", "You win {amount}.")
    assert "it.po, line 4" in caplog.text


def test_a_line_that_cannot_be_read_is_named(tmp_path):
    (file := tmp_path / "it.po").write_text('msgid "Hint"\nmsgstr ""\nAiuto\n', "utf-8")
    with pytest.raises(SystemExit, match=r"it\.po, line 3 cannot be read"):
        read_catalogue(file)

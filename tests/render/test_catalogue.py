"""Each entry of the catalogue can be extracted, and a translator can reorder its blanks."""

import ast
from pathlib import Path
from string import Formatter

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

import bot

SOURCE = Path(bot.__file__).parent
TEXT_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}


def entries():
    """Each entry's place, and its text: one form, or a singular and a plural."""
    for file, line, message, *_rest in extract_from_dir(SOURCE, keywords=DEFAULT_KEYWORDS):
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
        if call.func.id == "_" and isinstance(texts[0], ast.Name | ast.Subscript | ast.IfExp):
            continue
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
            assert called not in ("_", "ngettext", "pgettext"), f"{file}:{node.lineno}"

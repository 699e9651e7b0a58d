import subprocess
import sys


def test_the_command_line_loads_no_large_library_before_a_command_needs_it():
    script = "import sys, bot.cli.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "typer" in loaded
    assert not loaded & {"discord", "sqlalchemy", "alembic", "PIL"}

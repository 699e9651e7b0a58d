"""A virtual environment works only in the folder where it was made."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(not shutil.which("make"), reason="It needs make.")
@pytest.mark.parametrize("name", ["bots", "my bots%20"])
def test_a_moved_or_copied_folder_is_installed_again_and_an_unmoved_one_is_not(tmp_path, name):
    def would_install(folder):
        plan = subprocess.run(["make", "-n", "run"], cwd=folder, capture_output=True, text=True)
        assert plan.returncode == 0, plan.stderr
        return "pip install" in plan.stdout

    (first := tmp_path / name).mkdir()
    for file in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / file, first)
    subprocess.run([sys.executable, "-m", "venv", first / ".venv"], check=True)
    (first / ".venv" / ".installed").touch()
    assert not would_install(first)
    assert would_install(shutil.copytree(first, tmp_path / "copied", symlinks=True))
    assert would_install(first.rename(tmp_path / "renamed"))

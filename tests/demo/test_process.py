"""Starting and stopping `blackjack demo`."""

import signal
import socket
import subprocess

import pytest

from tests.support.demo import DEMO, running_demo

pytestmark = pytest.mark.browser


def test_the_demo_says_it_is_a_simulation_and_leaves_nothing_behind(tmp_path):
    with running_demo(tmp_path) as demo:
        assert "a simulation of Discord" in demo.welcome
        assert list(tmp_path.iterdir())
        demo.stop(signal.SIGINT)
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*DEMO, "--port", port], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {port} is in use")
    assert done.stderr.count("\n") == 1

"""Self-signed certificates for servers on this machine."""

import subprocess
from pathlib import Path


def make_certificate(name):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test "
        f"-addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
    )
    subprocess.run(command.split(), check=True, capture_output=True)
    Path(f"{name}.key").chmod(0o644)

"""An evening over SSH, against a private sshd on loopback with throwaway keys."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from goterm.session.recovery import recoverable
from tests.programs import GOTERM
from tests.tui.remote import environment, terminal, wait_until

SSHD = shutil.which("sshd", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
PASSED_ON = ("XDG_", "GOTERM_", "NUMBA_", "PYTHONPATH", "LC_ALL")
PRIVILEGE_SEPARATION = Path("/run/sshd")


@pytest.fixture
def ssh(tmp_path):
    """The words that run goterm through a new sshd."""
    if not (SSHD and shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("there is no sshd here: install openssh-server")
    if os.geteuid() == 0 and not PRIVILEGE_SEPARATION.is_dir():
        pytest.skip(f"sshd cannot run as root here: mkdir {PRIVILEGE_SEPARATION}")
    host_key, user_key, log = (tmp_path / name for name in ("host", "user", "log"))
    for key in (host_key, user_key):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    known = tmp_path / "known_hosts"
    known.write_text(f"[127.0.0.1]:{port} {host_key.with_suffix('.pub').read_text()}")
    server_options = options(
        ListenAddress=f"127.0.0.1:{port}",
        HostKey=host_key,
        AuthorizedKeysFile=user_key.with_suffix(".pub"),
        AuthenticationMethods="publickey",
        DisableForwarding="yes",
        StrictModes="no",  # the keys are in a temporary folder
        PidFile="none",
    )
    client_options = options(
        IdentityFile=user_key, IdentitiesOnly="yes", IdentityAgent="none", UserKnownHostsFile=known
    )
    variables = [
        f"{name}={text}" for name, text in environment().items() if name.startswith(PASSED_ON)
    ]
    log.touch()
    with subprocess.Popen([SSHD, "-D", "-f", os.devnull, "-E", log, *server_options]) as server:
        try:
            wait_until(lambda: "Server listening" in log.read_text() or server.poll() is not None)
            assert server.poll() is None, log.read_text()
            login = ["-tt", "-p", port, f"{getpass.getuser()}@127.0.0.1"]
            remote = shlex.join(["env", *variables, *GOTERM])
            yield ["ssh", "-F", os.devnull, *client_options, *login, remote]
        finally:
            server.terminate()


def options(**values):
    return [f"-o{name}={value}" for name, value in values.items()]


def test_a_dropped_connection_loses_nothing(ssh):
    with terminal(*ssh, "sample_games/endgame.sgf") as evening:
        evening.wait_for("White to play")
        evening.type("Qjjj", until="7 stones, 4 liberties")
        evening.wait_for("Proved alive")
        evening.type("snnn", until="3 nodes")
        evening.type("c", until="Finished: safe")
        evening.type(":a7\r", until="last White A7")
        evening.child.kill(signal.SIGKILL)
        evening.wait_for_exit()
    wait_until(recoverable)  # the app has noticed, ended, and let go of the game
    with terminal(*ssh) as morning:
        morning.wait_for("Recover the game")
        morning.type("\r", until="last White A7")
        morning.type("qy", until="")
        assert morning.wait_for_exit() == 0

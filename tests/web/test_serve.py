"""The `scorer serve` command."""

import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from scorer.cli import group, serve
from scorer.web import network
from scorer.web.links import Links
from scorer.web.server import Server
from tests.web.served import Client
from tests.web.sheets import SAMPLES, WON


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs the command up to where it would begin serving. Gives its result and the hosts that it asked for."""
    hosts = []

    def listen_on_loopback(host, port):
        hosts.append(host)
        return network.listen(network.LOOPBACK, port)

    def stop_at_once(server, run=Server.run):
        server.stop()
        run(server)

    monkeypatch.setattr(serve, "listen", listen_on_loopback)
    monkeypatch.setattr(serve, "lan_addresses", lambda: ["192.168.1.5"])
    monkeypatch.setattr(Server, "run", stop_at_once)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return lambda *options: (CliRunner().invoke(group, ["serve", "--no-browser", "--lang", "en", *options]), hosts)


def test_by_default_it_listens_on_loopback_and_states_its_folder(start, tmp_path):
    result, hosts = start("--port", "0")
    assert (result.exit_code, hosts) == (0, ["127.0.0.1"])
    assert f"Sheets are kept in {(tmp_path / 'Scorer').resolve()}" in result.stdout
    assert (tmp_path / "Scorer" / "sheets").is_dir()


def test_lan_prints_two_links_with_qr_codes_and_the_same_next_time(start):
    (first, hosts), (second, _) = start("--lan", "--port", "0"), start("--lan", "--port", "0")
    keys = [re.findall(r"http://192\.168\.1\.5:\d+/\?key=(\S+)\n[▀▄█ ]{20}", run.stdout) for run in (first, second)]
    assert hosts == ["0.0.0.0"] * 2
    assert keys[0] == keys[1] and len(set(keys[0])) == 2


def test_lan_warns_of_the_teachers_link_and_ends_on_the_pupils(start, tmp_path):
    said, keys = start("--lan", "--port", "0")[0].stdout, Links.of(tmp_path / "Scorer").keys
    assert said.index("Keep them off the projector") < said.rindex(keys["teacher"]) < said.index(keys["pupil"])
    assert said.endswith("This last code is the one to show the class.\n")


def test_a_port_in_use_gets_one_line(start):
    with socket.create_server((network.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        result, _ = start("--port", str(port))
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Port {port} is in use.") and result.stderr.count("\n") == 1


def test_a_damaged_class_gets_one_line(start, served):
    (served.folder / "class.sqlite").write_bytes(b"not a database" * 99)
    result, _ = start("--port", "0", "--data", str(served.folder))
    assert result.exit_code == 1
    assert "scorer restore" in result.stderr and result.stderr.count("\n") == 1


@contextmanager
def running(folder, *options):
    command = [sys.executable, "-m", "scorer", "serve", "--port", "0", "--data", folder, "--lang", "en", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs `echo` and signals")
@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP"], ids=["asked to stop", "window closed"])
def test_it_opens_the_browser_and_stops_cleanly_with_the_tables_written(tmp_path, monkeypatch, how):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    with running(tmp_path) as process:
        opened = next(line for line in process.stdout if line.startswith("opened"))
        port = int(re.fullmatch(r"opened http://127\.0\.0\.1:(\d+)/\n", opened)[1])
        assert Client(port).upload(WON, "won.txt").status == 200
        os.killpg(process.pid, getattr(signal, how))
        assert (process.wait(), process.stderr.read()) == (0, "")
    assert "won.txt" in (tmp_path / "results.csv").read_text(encoding="utf-8-sig")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_ctrl_c_with_uploads_waiting_prints_nothing_and_keeps_what_was_answered(tmp_path):
    photo = (SAMPLES / "dots.jpg").read_bytes()
    with running(tmp_path, "--no-browser") as process, ThreadPoolExecutor(8) as phones:
        port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
        sent = [phones.submit(Client(port).upload, photo + bytes([n]), f"{n}.jpg") for n in range(8)]
        wait(sent, return_when=FIRST_COMPLETED)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (0, "")
    statuses = [None if each.exception() else each.result().status for each in sent]
    assert 200 in statuses and set(statuses) <= {200, 503, None}
    table = (tmp_path / "results.csv").read_text(encoding="utf-8-sig")
    assert all(f"{n}.jpg" in table for n, status in enumerate(statuses) if status == 200)
    assert "failed" not in table and not (tmp_path / "scorer.log").exists()

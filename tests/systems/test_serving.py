"""What the server needs from Windows and macOS: media types, open files and the right address."""

import mimetypes
import subprocess
import sys
from pathlib import Path

import ifaddr
import pytest

from scorer import web
from scorer.web import network, static_types
from tests.web.served import Served


def test_every_static_file_has_its_type_whatever_the_registry_says(tmp_path):
    suffixes = {path.suffix for path in (Path(web.__file__).parent / "static").rglob("*") if path.is_file()}
    assert {".css", ".js"} <= suffixes <= static_types.TYPES.keys()
    for suffix in suffixes:
        mimetypes.add_type("text/plain", suffix)
    with Served(tmp_path) as served:
        answers = [served.client().get(f"/static/{name}") for name in ("css/base.css", "js/upload.js", "icon.svg")]
    assert [answer.headers.get_content_type() for answer in answers] == ["text/css", "text/javascript", "image/svg+xml"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("hard", "limit", "connections"), [(1024, 1024, 300), (256, 256, 52)])
def test_the_limit_on_open_files_is_raised_or_else_kept_to(hard, limit, connections, tmp_path):
    code = (
        f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, {hard}))\n"
        "import pathlib, sys; from scorer.web import network, server\n"
        "made = server.Server(pathlib.Path(sys.argv[1]), 'en', network.listen(network.LOOPBACK, 0), False)\n"
        "print(made._waitress.adj.connection_limit, r.getrlimit(r.RLIMIT_NOFILE)[0])"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, check=True)
    assert list(map(int, done.stdout.split())) == [connections, limit]


@pytest.mark.parametrize(
    "adapters",
    [
        [("bridge100", "192.168.64.1"), ("utun3", "192.168.200.2"), ("lo0", "127.0.0.1"), ("en0", "10.0.0.7")],
        [("docker0", "172.17.0.1"), ("virbr0", "192.168.122.1"), ("enp3s0", "192.168.0.2"), ("wlp2s0", "10.0.0.7")],
        [
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
            ("TAP-Windows Adapter V9", "192.168.9.2"),
            ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7"),
        ],
        [("vmenet0", "192.168.64.1"), ("en5", "169.254.3.3"), ("en7", "10.0.0.7")],
    ],
    ids=["macOS", "Linux", "Windows", "wired"],
)
def test_the_phones_address_is_the_real_networks(adapters, monkeypatch):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.lan_addresses()[0] == "10.0.0.7"

"""Where the server listens, and the addresses by which phones reach it. Nothing here sends a packet."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr

from scorer.errors import ScorerError

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v", "tun", "vpn")
"""Words in the names of adapters that lead to containers, virtual machines and tunnels, where no phone is."""


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ScorerError("port", "web.error.port-in-use", port=port, other=port % 65535 + 1) from error
        reason = os.strerror(error.errno or errno.EACCES)
        raise ScorerError("port", "web.error.port-refused", port=port, reason=reason) from error


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone on the same Wi-Fi most likely reaches first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTERS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                ranks[str(address)] = (virtual, not address.is_private, not str(address).startswith("192.168."))
    return sorted(ranks, key=ranks.__getitem__)

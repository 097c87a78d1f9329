"""Where the server listens, and the addresses by which phones reach it. Nothing here sends a packet."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address, IPv4Network

from scorer.errors import ScorerError

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

HOME_NETWORKS = IPv4Network("192.168.0.0/16")
"""Where most routers in homes and schools put their devices."""

VIRTUAL_ADAPTER = re.compile(
    r"docker|podman|veth|virbr|vmnet|vmware|vbox|virtual|hyper-v|parallels|bridge|vpn|tunnel|tailscale|zerotier"
    r"|wireguard|hamachi|виртуальн|\b(br-|br\d|lx[cd]|cni|vnic|vmenet|wsl|u?tun|wintun|tap|wg\d|zt|ppp|ipsec)"
)
"""In the names of adapters that lead to containers, virtual machines and tunnels, where no phone is."""

WIRELESS_ADAPTER = re.compile(r"wi-?fi|wireless|802\.11|беспровод|\b(wl|en0\b)")
"""In the names of Wi-Fi adapters. On a Mac laptop that is `en0`."""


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
    import ifaddr

    ranks = {}
    for adapter in ifaddr.get_adapters():
        for ip in (ip for ip in adapter.ips if ip.is_IPv4):
            # Windows has two names for an adapter: its maker's, and the one that its settings show.
            address, names = IPv4Address(ip.ip), f"{adapter.nice_name} {ip.nice_name}".lower()
            if not address.is_loopback and not address.is_link_local:
                virtual, wireless = bool(VIRTUAL_ADAPTER.search(names)), bool(WIRELESS_ADAPTER.search(names))
                ranks[str(address)] = (virtual, not wireless, not address.is_private, address not in HOME_NETWORKS)
    return sorted(ranks, key=ranks.__getitem__)

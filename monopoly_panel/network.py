"""The addresses at which other devices can reach this machine."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::", "")
# Virtual machines, containers and VPNs, by their adapters' names and their default networks.
_VIRTUAL = re.compile(
    r"(?i)virtual|vbox|vmnet|vmware|vethernet|hyper-v|docker|wsl|vpn|tailscale|zerotier|wireguard"
    r"|^(br-|bridge|virbr|veth|lxc|lxd|cni|u?tun|tap|wg|zt)"
)
_VIRTUAL_NETWORKS = [*map(IPv4Network, ("192.168.56.0/24", "172.17.0.0/16", "100.64.0.0/10"))]
_WIRELESS = re.compile(r"(?i)wi-?fi|wireless|802\.11|^wl|^en0$")


def own_addresses() -> dict[str, str]:
    """Each IPv4 address with its adapter's name. Wi-Fi comes first, and virtual networks last."""
    import ifaddr  # noqa: PLC0415 - a browser has none

    found = [
        (IPv4Address(ip.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return {
        str(ip): name
        for ip, name in sorted(found, key=lambda pair: _rank(*pair))
        if not (ip.is_loopback or ip.is_link_local)
    }


def _rank(ip: IPv4Address, name: str) -> tuple[bool, ...]:
    is_wireless = bool(_WIRELESS.search(name))  # as is Windows's "Wi-Fi Direct Virtual Adapter"
    is_virtual = bool(_VIRTUAL.search(name)) or any(ip in net for net in _VIRTUAL_NETWORKS)
    return not is_wireless, is_virtual, not str(ip).startswith("192.168.")


def hosts_for(address: str) -> list[str]:
    """The names under which a server that listens on this address can be reached."""
    if address in EVERY_INTERFACE:
        return ["localhost", *own_addresses()]
    if address in ("127.0.0.1", "localhost"):
        return ["localhost"]
    return [f"[{address}]" if ":" in address else address]


@dataclass
class Sharing:
    """Which address this process's invitations name, when it listens on all of them."""

    is_on: bool = False
    chosen: str = ""

    def addresses(self) -> dict[str, str]:
        """They are read afresh, as a laptop's address changes with its Wi-Fi."""
        return own_addresses() if self.is_on else {}

    def host(self) -> str:
        addresses = self.addresses()
        return self.chosen if self.chosen in addresses else next(iter(addresses), "")


SHARING = Sharing()

"""This computer's network adapters, and where each leads. Finding out contacts nothing."""

import re
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import ifaddr

# How names begin on Linux and macOS.
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt", "ppp", "ipsec", "gpd", "feth", "nordlynx")
VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v"),
    *("bridge", "lxc", "lxd", "podman", "cni", "vnic"),
)
# Windows names the product, anywhere in an adapter's description.
VPN_PRODUCTS = re.compile(
    r"vpn|tunnel|\btap\b|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect|pangp|"
    r"globalprotect|fortinet|juniper|pulse secure|sonicwall|check point|zscaler|\bwarp\b|mullvad|"
    r"wan miniport"
)


class Kind(StrEnum):
    NETWORK = "network"
    VIRTUAL = "virtual"  # mostly to containers and virtual machines, but also a shared connection
    VPN = "vpn"
    LINK_LOCAL = "link-local"  # what an adapter gives itself when no router answers
    DOWN = "down"


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str
    kind: Kind


def adapters() -> list[Adapter]:
    """One for each IPv4 address but the loopback's."""
    states = _states()
    found: dict[str, Adapter] = {}
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            if not isinstance(own.ip, str) or IPv4Address(own.ip).is_loopback:
                continue
            # On Windows the address has the name that people see, and the adapter its description.
            kind = _kind(own, adapter.nice_name, states.get(own.nice_name))
            if own.ip not in found or found[own.ip].kind == Kind.DOWN:
                found[own.ip] = Adapter(own.nice_name, own.ip, kind)
    return list(found.values())


def _states() -> dict[str, Any]:
    import psutil

    try:
        return psutil.net_if_stats()
    except OSError:
        return {}


def _kind(own: ifaddr.IP, description: str, state: Any) -> Kind:
    names = [description.lower(), own.nice_name.lower()]
    network = IPv4Network((own.ip, own.network_prefix), strict=False)
    if state and not state.isup:
        return Kind.DOWN
    if network.is_link_local:
        return Kind.LINK_LOCAL
    # Whatever its name, an adapter with no room for neighbours has no phones beside it.
    alone = network.num_addresses <= 2 or (state and "pointopoint" in state.flags)
    if alone or any(name.startswith(TUNNELS) or VPN_PRODUCTS.search(name) for name in names):
        return Kind.VPN
    return Kind.VIRTUAL if any(name.startswith(VIRTUAL) for name in names) else Kind.NETWORK

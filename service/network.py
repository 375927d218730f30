"""Where people can reach the server."""

import contextlib
import ipaddress
import socket

import psutil
import segno

# Bridges and tunnels have private addresses too, but a tablet cannot reach them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "tun", "utun", "wg", "tailscale")


def network_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be on the home or class network first."""
    states = psutil.net_if_stats()
    ranked = [
        (name.lower().startswith(_VIRTUAL), address.is_link_local, not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for address in (ipaddress.ip_address(e.address) for e in entries if e.family == socket.AF_INET)
        if not address.is_loopback
    ]
    return [entry[-1] for entry in sorted(ranked)]


def urls_for_others(host: str, port: int, prefix: str) -> list[str]:
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        return []
    return [_url(name, port, prefix) for name in (network_addresses() if address.is_unspecified else [host])]


def announce(host: str, port: int, prefix: str) -> None:
    everywhere = ipaddress.ip_address(host).is_unspecified
    own = ("::1" if ":" in host else "127.0.0.1") if everywhere else host
    print(f"Empty Seat is ready at {_url(own, port, prefix)}", flush=True)
    urls = urls_for_others(host, port, prefix)
    if urls:
        print(f"On this network: {' or '.join(urls)}")
        with contextlib.suppress(UnicodeEncodeError):  # an output with no block characters
            segno.make_qr(urls[0]).terminal(compact=True)
        print(flush=True)
    elif everywhere:
        print("This machine is on no network, so no other device can join.", flush=True)


def _url(host: str, port: int, prefix: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{prefix}/"

"""Where the table listens, and by which addresses it is known."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from critical_table.errors import BadInput

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8420
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun", "wg", "tailscale")


@dataclass(slots=True)
class Network:
    port: int = DEFAULT_PORT
    lan: bool = False
    public_url: str | None = None

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def urls(self) -> list[str]:
        """Addresses to give to players, the likeliest to work first."""
        if self.public_url:
            return [self.public_url]
        return [f"http://{address}:{self.port}" for address in lan_addresses() if self.lan] or [
            self.local_url
        ]

    def knows(self, host: str) -> bool:
        """A name that is not ours may be another site's, pointed here to get around the browser's rules."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name in ("localhost", urlsplit(self.public_url or "").hostname):
            return True
        try:
            return bool(ip_address(name))
        except ValueError:
            machine = socket.gethostname().casefold()
            return name in (machine, f"{machine.partition('.')[0]}.local")


def checked_public_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        good = False
    if not good or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise BadInput(
            f'"{url}" cannot be the public URL. Give a scheme and host only, like https://table.example.'
        )
    return f"{parts.scheme}://{parts.netloc.casefold()}"


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, home networks before virtual ones."""
    found = [
        (adapter.nice_name.casefold().startswith(_VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def listen(host: str, port: int | None) -> socket.socket:
    """With no `port`, the usual one or the next that is free."""
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":  # On Windows this option would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, candidate))
            listener.listen(512)
        except OSError as error:
            listener.close()
            busy = error.errno == errno.EADDRINUSE
            reason = "is in use, perhaps by another table" if busy else f"cannot be used ({error.strerror})"
        else:
            return listener
    raise BadInput(f"Port {candidate} {reason}. Choose another with --port, or --port 0 for any free one.")

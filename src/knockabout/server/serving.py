"""Listens on a port, and serves a campaign there until it is stopped."""

import ipaddress
import socket
from random import Random
from types import FrameType

import ifaddr
import uvicorn

from knockabout.app.hub import CampaignHub
from knockabout.errors import InputError
from knockabout.server.access import LOOPBACK_NAMES, Access
from knockabout.server.app import create_app
from knockabout.server.trial_process import news_of
from knockabout.store.campaign import Campaign

USUAL_PORT = 8470
_PORTS_TRIED = 20


class TableServer(uvicorn.Server):
    """It is listening as soon as it is made, so its addresses can be shown before it runs."""

    def __init__(
        self,
        campaign: Campaign,
        gm_token: str,
        port: int | None = None,
        lan_hosts: tuple[str, ...] = (),
        dice: Random | None = None,
    ) -> None:
        self.socket = _listen("0.0.0.0" if lan_hosts else LOOPBACK_NAMES[0], port)
        access = Access(gm_token, (*LOOPBACK_NAMES, *lan_hosts))
        roots = [
            f"http://{host}:{self.socket.getsockname()[1]}/"
            for host in (*lan_hosts, LOOPBACK_NAMES[0])
        ]
        # A browser never sends what follows the #, so the keys stay out of logs.
        self.gm_addresses = [f"{root}#{gm_token}" for root in reversed(roots)]
        self.players_addresses = [f"{root}players.html#{access.players_key}" for root in roots]
        self.hub = CampaignHub(campaign, self.players_addresses[0], dice, run_trial=news_of)
        app = create_app(self.hub, access)
        super().__init__(
            uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        )

    def serve_until_stopped(self) -> None:
        self.run([self.socket])

    def stop(self) -> None:
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A signal is the usual way to stop, so it is not raised again afterwards."""
        self.stop()


def _listen(host: str, port: int | None) -> socket.socket:
    reason = ""
    for candidate in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate))
        except OSError as error:
            reason = f"port {candidate} cannot be used: {error.strerror}"
        else:
            # Connections inherit this. Without it, each small reply waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"{reason}. Choose another with --port")


def lan_addresses() -> tuple[str, ...]:
    """This machine's own IPv4 addresses, read from its adapters, home networks first."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [
        one
        for one in map(ipaddress.ip_address, found)
        if not (one.is_loopback or one.is_link_local)
    ]
    if not usable:
        raise InputError("--lan: this machine is not on a network")
    return tuple(sorted(map(str, usable), key=lambda one: not one.startswith("192.168.")))

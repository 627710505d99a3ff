"""Choosing which of the attached Picos to talk to."""

import threading

from pegboard import ports
from pegboard.errors import PegboardError
from pegboard.link import Link, connect


def candidates(port: str | None) -> list[str]:
    found = ports.pico_ports() if port is None else [port]
    if not found:
        raise PegboardError(ports.NO_PICO)
    return found


def connect_one(port: str | None, hurry: threading.Event | None = None) -> Link:
    """The board on `port`, or else the only Pico that answers as one."""
    links, failures = [], []
    for name in candidates(port):
        try:
            links.append(connect(name, hurry=hurry))
        except PegboardError as error:
            failures.append(error)
    if not links:
        raise failures[0]
    if len(links) > 1:
        for link in links:
            link.close()
        names = ", ".join(link.port for link in links)
        raise PegboardError(f"several boards are attached ({names}): choose one with --port")
    return links[0]

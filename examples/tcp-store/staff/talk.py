#!/usr/bin/env python3
"""The driver: starts a server, sends it each request of the input, and prints the replies."""

import socket
import subprocess
import sys
import time
from typing import TextIO

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        port: int = listener.getsockname()[1]
        return port


def connect(server: subprocess.Popen[bytes], port: int) -> TextIO:
    """Waits for the server to listen. The contract's time limit ends the wait."""
    while server.poll() is None:
        try:
            return socket.create_connection((HOST, port)).makefile(
                "rw", errors="replace"
            )
        except ConnectionRefusedError:
            time.sleep(0.01)
    raise ConnectionError


def main() -> None:
    requests = [line.split(maxsplit=1) for line in sys.stdin if line.strip()]
    port = free_port()
    server = subprocess.Popen([*sys.argv[1:], str(port)])
    clients: dict[str, TextIO] = {}
    try:
        for name, request in requests:
            if name not in clients:
                clients[name] = connect(server, port)
            print(request.strip(), file=clients[name], flush=True)
            print(name, clients[name].readline().strip() or "(no reply)", flush=True)
    except ConnectionError:
        print("(the server is gone)")
    finally:
        server.kill()


main()

#!/usr/bin/env python3
"""A sample with a bug: each client gets a store of its own."""

import socketserver
import sys


class Client(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        values: dict[str, str] = {}
        for line in self.rfile:
            match line.decode().split():
                case ["set", key, value]:
                    values[key] = value
                    reply = "ok"
                case ["get", key]:
                    reply = values.get(key, "none")
                case _:
                    reply = "error"
            self.wfile.write(f"{reply}\n".encode())


socketserver.ThreadingTCPServer(("127.0.0.1", int(sys.argv[1])), Client).serve_forever()

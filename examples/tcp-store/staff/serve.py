#!/usr/bin/env python3
"""The solution: one store for all clients."""

import socketserver
import sys

values: dict[str, str] = {}


class Client(socketserver.StreamRequestHandler):
    def handle(self) -> None:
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

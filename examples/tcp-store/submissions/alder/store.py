#!/usr/bin/env python3
"""A right sample, which serves all its clients on one thread."""

import asyncio
import sys

store: dict[bytes, bytes] = {}


def reply_to(words: list[bytes]) -> bytes:
    if len(words) == 3 and words[0] == b"set":
        store[words[1]] = words[2]
        return b"ok"
    if len(words) == 2 and words[0] == b"get":
        return store.get(words[1], b"none")
    return b"error"


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    async for line in reader:
        writer.write(reply_to(line.split()) + b"\n")


async def main() -> None:
    server = await asyncio.start_server(serve, "127.0.0.1", int(sys.argv[1]))
    print("listening", flush=True)
    await server.serve_forever()


asyncio.run(main())

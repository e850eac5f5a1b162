"""One of two players who dig and flood a world over a socket. The host takes no port, and prints its own."""

import socket
import sys
import zlib

import numpy as np

from minegl import World
from minegl.world.packing import encode_cells

EDITING_TURNS, MOST_TURNS = 40, 3000


def play(stream, is_host):
    world, chance, sent = World.from_blocks(np.ones((80, 96))), np.random.default_rng(is_host), 0
    world.add_channel("host" if is_host else "guest", "uint16", with_block=True)
    for turn in range(MOST_TURNS):
        if turn < EDITING_TURNS:
            x, y = chance.integers(52, 72, 2).tolist()  # Both work in one place, across four regions.
            world.fill(x, y, 4, 3, "air" if turn % 4 else "gold")
            world.pour(x, y, 2, 2, "lava" if turn % 9 == 0 else "water")
            world.paint(x, y, 3, "gold" if is_host else "stone", 0.3)
            world.set_value(world.own_channels[0], x, y, 1000 + turn)
            world.data[x, y] = {"turn": turn, "host": is_host}
        world.flow()
        is_quiet = world.revision == sent
        packet, sent = world.diff(sent), world.revision
        stream.write(bytes([is_quiet]) + len(packet).to_bytes(4) + packet)
        stream.flush()
        other_is_quiet = stream.read(1) == b"\1"
        world.apply(stream.read(int.from_bytes(stream.read(4))))
        if is_quiet and other_is_quiet:
            cells = world.cells(world.bounds).cut(world.bounds)
            print(turn, zlib.crc32(encode_cells(cells)), *sorted(cells.grids))
            return


if __name__ == "__main__":
    if is_host := len(sys.argv) == 1:
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(60)
            print(server.getsockname()[1], flush=True)
            connection, _ = server.accept()
    else:
        connection = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
    connection.settimeout(60)
    with connection, connection.makefile("rwb") as stream:
        play(stream, is_host)

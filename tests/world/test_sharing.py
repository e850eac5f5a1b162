"""`diff` and `apply`."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from minegl import Block, MineglError, World, load, save
from minegl.world import packets, record


def alike(count=2):
    return [World.generate(7, 100, 90) for _ in range(count)]


def everything(world):
    return world.cells(world.bounds)


def edit_at_random(world, chance):
    x, y = chance.integers(60, 68, 2).tolist()
    world.add_channel("damage", "float32", default=-1, with_block=True)
    edits = [
        lambda: world.set_block(x, y, chance.choice(["air", "gold", "torch"])),
        lambda: world.fill(x, y, 3, 2, chance.choice(["air", "air", "stone"])),
        lambda: world.set_wall(x, y, chance.choice([None, "gold"])),
        lambda: world.paint(x, y, 2, chance.choice(["stone", "obsidian"]), 0.4),
        lambda: world.pour(x, y, 2, 2, chance.choice(["water", "lava", None])),
        lambda: world.set_value("damage", x, y, chance.random()),
        lambda: world.data.update({(x, y): [chance.random()]}),
        lambda: world.decorate(x, y, 2, 2),
        world.flow,
    ]
    chance.choice(edits)()


def test_a_packet_carries_every_channel_as_one_edit():
    (world, other), chance = alike(), np.random.default_rng(0)
    for _ in range(3):
        since, revision = world.revision, other.revision
        before = everything(other)
        for _ in range(40):
            edit_at_random(world, chance)
        other.apply(world.diff(since))
        assert everything(other) == everything(world) and other.revision == revision + 1
        for area in other.changes(revision):
            before.paste(other.cells(area))
        assert before == everything(other)
    assert other.data and other.has_liquid


@pytest.mark.parametrize("seed", range(3))
def test_three_worlds_agree_though_packets_come_late_twice_and_back(seed):
    worlds, chance = alike(3), np.random.default_rng(seed)
    links = [(0, 1), (1, 0), (0, 2), (2, 0)]  # The first world passes edits between the others.
    sent, on_the_way = dict.fromkeys(links, 0), []

    def send(link):
        world = worlds[link[0]]
        packet, sent[link] = world.diff(sent[link]), world.revision
        return worlds[link[1]], packet

    for _ in range(120):
        edit_at_random(worlds[chance.integers(3)], chance)
        if chance.random() < 0.3:
            on_the_way.append(send(links[chance.integers(4)]))
        if on_the_way and chance.random() < 0.3:
            World.apply(*on_the_way[chance.integers(len(on_the_way))])
    for delivery in reversed(on_the_way):
        World.apply(*delivery)
    for link in links * 4:
        World.apply(*send(link))
    assert all(sent[link] == worlds[link[0]].revision for link in links), "no echo is left"
    assert everything(worlds[0]) == everything(worlds[1]) == everything(worlds[2])
    assert not worlds[0].levels()[worlds[0].theme.solid[worlds[0].blocks()]].any()


def test_the_later_edit_stays_and_other_channels_of_its_cell_are_untouched(monkeypatch):
    (world, other), now = alike(), record.microseconds()
    monkeypatch.setattr(record, "microseconds", lambda: now)
    world.set_block(5, 5, "gold")
    world.set_wall(5, 5, "gold")
    monkeypatch.setattr(record, "microseconds", lambda: now + 10**9)
    other.set_block(5, 5, "torch")
    for _ in range(2):
        other.apply(world.diff(0))
        world.apply(other.diff(0))
        assert (world.block(5, 5), world.wall(5, 5)) == (other.block(5, 5), other.wall(5, 5)) == (6, 2)
    monkeypatch.setattr(record, "microseconds", lambda: now)  # An answer is later, even by a slow clock.
    world.set_block(5, 5, "air")
    other.apply(world.diff(0))
    assert other.block(5, 5) == Block.AIR


def test_the_size_follows_the_cells_that_changed():
    world = World.from_blocks(np.random.default_rng(0).integers(0, 4, (200, 200)))
    corners = [(2, 2), (190, 2), (2, 190), (190, 190)]
    for x, y in corners:
        world.fill(x, y, 1, 4, "air")
        world.pour(x, y, 1, 1, "water", 100)
    since = world.revision
    assert len(world.diff(since)) < 40
    world.flow()
    assert sorted(world.changes(since)) == sorted((x, y, 1, 2) for x, y in corners)
    assert len(world.diff(since)) < 200

    since, cells = world.revision, everything(world)
    cells.blocks[0, 0] = cells.blocks[199, 199] = Block.MYSTERY
    world.set_cells(cells)
    assert len(world.diff(since)) < 150


def test_a_revision_of_any_age_gives_only_its_own_cells():
    world, other = alike()
    world.set_block(1, 1, "torch")
    since = world.revision
    for turn in range(3 * record.RECORDED):
        world.set_block(2, 1, 2 + turn % 2)
    other.apply(packet := world.diff(since))
    assert other.blocks(1, 1, 2, 1).tolist() == [[alike(1)[0].block(1, 1), 3]] and len(packet) < 150
    with pytest.raises(MineglError, match="one of this world's revisions"):
        world.diff(world.revision + 1)


def test_a_late_joiner_gets_what_the_host_loaded_from_its_save(tmp_path):
    world, joiner = (World.generate(7, 100, 200, generator="depths") for _ in range(2))
    assert world.levels().any()
    world.pour(0, 0, 100, 200, None)
    world.add_channel("unused", "int32", default=-4)
    world.data[3, 3] = "chest"
    save(world, tmp_path / "a.mine")
    host = load(tmp_path / "a.mine")
    assert len(host.diff(host.revision)) < 40
    joiner.apply(host.diff(0))
    host.apply(joiner.diff(0))
    assert everything(joiner) == everything(host) == everything(world)
    assert joiner.value("unused", 0, 0) == -4


def test_the_regions_of_a_users_generator_are_sent_once_and_the_first_made_stays(tmp_path):
    stream = np.random.default_rng(0)

    def dice(seed, x, y, width, height):
        return stream.integers(0, 3, (height, width))

    host = World.generate(1, 100, 200, generator=dice, ground=0)
    seen = host.blocks(0, 0, 100, 64)
    guest = World.generate(1, 100, 200, generator=dice, ground=0)
    guest.set_block(0, 0, "gold")
    seen[0, 0], deep = Block.GOLD, guest.blocks(0, 128, 64, 64)
    for giver, taker in (guest, host), (host, guest):
        taker.apply(giver.diff(0))
        assert len(giver.diff(giver.revision)) < 40
    for world in host, guest:
        assert np.array_equal(world.blocks(0, 0, 100, 64), seen)
        assert np.array_equal(world.blocks(0, 128, 64, 64), deep)


def test_a_packet_for_another_world_is_refused_whole(monkeypatch):
    world = World.generate(7, 100, 90)
    world.add_channel("new")
    world.add_channel("seen")
    world.fill(0, 0, 99, 2, "torch")
    packet = world.diff(0)
    clash = World.generate(7, 100, 90)
    clash.add_channel("seen", "uint16")

    def refuses(other, message, given=packet):
        before = other.revision, other.own_channels, everything(other)
        with pytest.raises(MineglError, match=message):
            other.apply(given)
        assert (other.revision, other.own_channels, everything(other)) == before

    refuses(World.generate(8, 100, 90), "another world")
    refuses(World.generate(7, 100, 90, gold=2), "another world")
    refuses(World.generate(7, 100, 90, theme="depths"), "same theme")
    refuses(World.from_blocks([[1]]), "another world", World.from_blocks([[2]]).diff(0))
    refuses(clash, "'seen' is already uint16")
    for given in b"", packet[:-1], packet + packet:
        refuses(alike(1)[0], "damaged", given)
    refuses(alike(1)[0], "not a str", "text")
    refuses(alike(1)[0], "newer minegl", b"MGLP\2" + packet[5:])
    with monkeypatch.context() as patch:
        patch.setattr(record, "microseconds", lambda: 2**52 - 9)
        world.set_block(0, 0, "gold")
    refuses(alike(1)[0], "a year ahead", world.diff(0))
    monkeypatch.setattr(packets, "MAX_REGIONS", 1)
    refuses(alike(1)[0], "limited to 1 regions")
    with pytest.raises(MineglError, match="send a save"):
        world.diff(0)


def test_two_processes_dig_and_flood_until_they_agree():
    command = [sys.executable, Path(__file__).with_name("player.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        port = host.stdout.readline().strip()
        guest = subprocess.run([*command, port], stdout=subprocess.PIPE, text=True, check=True, timeout=120)
        assert host.stdout.read() == guest.stdout
    assert {"host", "guest", "data", "levels", "weights", "bare"} <= set(guest.stdout.split())

"""Writes schematics from the formats' descriptions. It shares nothing with the library.

Blocks are given as {cell: state}, and what they hold as {cell: [item, ...]}.
"""
import gzip
import itertools
import struct

DATA_VERSION = 4556


class Tag:
    """A value of a type that Python's own do not imply."""

    def __init__(self, kind, payload):
        self.kind, self.payload = kind, payload


def byte(value):
    return Tag(1, struct.pack(">b", value))


def short(value):
    return Tag(2, struct.pack(">H", value))


def ints(values):
    return Tag(11, struct.pack(f">{len(values) + 1}i", len(values), *values))


def longs(values):
    return Tag(12, struct.pack(f">i{len(values)}Q", len(values), *values))


def text(string):
    return struct.pack(">H", len(string.encode())) + string.encode()


def tag(value):
    if isinstance(value, Tag):
        return value
    if isinstance(value, int):
        return Tag(3, struct.pack(">i", value))
    if isinstance(value, float):
        return Tag(6, struct.pack(">d", value))
    if isinstance(value, bytes):
        return Tag(7, struct.pack(">i", len(value)) + value)
    if isinstance(value, str):
        return Tag(8, text(value))
    if isinstance(value, dict):
        members = [(key, tag(member)) for key, member in value.items() if member is not None]
        return Tag(10, b"".join(bytes([t.kind]) + text(k) + t.payload for k, t in members) + b"\0")
    entries = [tag(entry) for entry in value]
    head = struct.pack(">bi", entries[0].kind if entries else 0, len(entries))
    return Tag(9, head + b"".join(entry.payload for entry in entries))


def plain(root, name=""):
    return b"\x0a" + text(name) + tag(root).payload


def packed(root, name=""):
    return gzip.compress(plain(root, name), mtime=0)


def size_of(blocks):
    return [max(cell[axis] for cell in blocks) + 1 for axis in range(3)]


def in_order(size):
    return [(x, y, z) for y, z, x in itertools.product(*map(range, (size[1], size[2], size[0])))]


def indexed(blocks):
    """The palette, with air first, and each cell's index in it."""
    places = {state: i for i, state in enumerate(dict.fromkeys(["air", *blocks.values()]))}
    return list(places), [places[blocks.get(cell, "air")] for cell in in_order(size_of(blocks))]


def qualified(state):
    return state if ":" in state else f"minecraft:{state}"


def split(state):
    name, _, listed = state.rstrip("]").partition("[")
    return name, dict(pair.split("=") for pair in listed.split(",") if pair)


def compound(state, keys=("Name", "Properties")):
    name, properties = split(qualified(state))
    return {keys[0]: name, keys[1]: properties or None}


def xyz(cell):
    return dict(zip("xyz", cell))


def item(name, count):
    return {"Slot": byte(0), "id": qualified(name), "count": count}


def region(blocks, items=None, corner=(0, 0, 0), backwards=(False,) * 3):
    palette, cells = indexed(blocks)
    bits = max(2, (len(palette) - 1).bit_length())
    number = int("".join(f"{index:0{bits}b}" for index in reversed(cells)), 2)
    count = -(-len(cells) * bits // 64)
    sides = list(zip(corner, size_of(blocks), backwards))
    return {
        "Position": xyz(low + size - 1 if back else low for low, size, back in sides),
        "Size": xyz(-size if back else size for _, size, back in sides),
        "BlockStatePalette": [compound(state) for state in palette],
        "BlockStates": longs(struct.unpack(f"<{count}Q", number.to_bytes(8 * count, "little"))),
        "TileEntities": [{**xyz(at), "Items": held} for at, held in (items or {}).items()],
    }


def litematic_of(regions, data_version=DATA_VERSION):
    named = {f"part {i}": part for i, part in enumerate(regions)}
    return {"Version": 7, "MinecraftDataVersion": data_version, "Regions": named}


def litematic(blocks, items=None, data_version=DATA_VERSION):
    return litematic_of([region(blocks, items)], data_version)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def measures(blocks):
    return dict(zip(("Width", "Height", "Length"), map(short, size_of(blocks))))


def sponge(blocks, items=None, data_version=DATA_VERSION, version=2):
    names, cells = indexed(blocks)
    palette = {qualified(state): index for index, state in enumerate(names)}
    data = b"".join(map(varint, cells))
    head = {"Version": version, "DataVersion": data_version, **measures(blocks)}
    held = [({"Pos": ints(at)}, {"Items": listed}) for at, listed in (items or {}).items()]
    if version == 3:
        entities = [{**place, "Data": contents} for place, contents in held]
        inner = {"Palette": palette, "Data": data, "BlockEntities": entities}
        return {"Schematic": {**head, "Blocks": inner}}
    key = "BlockEntities" if version == 2 else "TileEntities"
    entities = [{**place, **contents} for place, contents in held]
    return {**head, "Palette": palette, "BlockData": data, key: entities}


def structure(blocks, items=None, data_version=DATA_VERSION, keys=("Name", "Properties")):
    places = {state: i for i, state in enumerate(dict.fromkeys(blocks.values()))}
    held = {at: {"Items": listed} for at, listed in (items or {}).items()}
    return {
        "DataVersion": data_version,
        "size": size_of(blocks),
        "palette": [compound(state, keys) for state in places],
        "blocks": [
            {"pos": at, "state": places[s], "nbt": held.get(at)} for at, s in blocks.items()
        ],
    }


def mcedit(blocks, items=None):
    """Here a block is (id, data value)."""
    cells = [blocks.get(cell, (0, 0)) for cell in in_order(size_of(blocks))]
    return {
        **measures(blocks),
        "Materials": "Alpha",
        "Blocks": bytes(number & 255 for number, _ in cells),
        "Data": bytes(data for _, data in cells),
        "TileEntities": [{**xyz(at), "Items": held} for at, held in (items or {}).items()],
    }

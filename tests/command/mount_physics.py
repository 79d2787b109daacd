"""TNT among boxes, by the game's per-tick rule. A box is (x0, y0, z0, x1, y1, z1)."""
import itertools
import math
import struct

from harness import BLAST_HEIGHT

HALF = 0.49000000953674316
HEIGHT = 0.9800000190734863
EPSILON = 1e-7


def to_float(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def body(feet):
    x, y, z = feet
    return (x - HALF, y, z - HALF, x + HALF, y + HEIGHT, z + HALF)


def hull(a, b):
    return (*map(min, a[:3], b[:3]), *map(max, a[3:], b[3:]))


def overlap(a, b, axis):
    return min(a[axis + 3], b[axis + 3]) - max(a[axis], b[axis])


def touching(box, boxes):
    return [b for b in boxes if all(overlap(box, b, axis) > EPSILON for axis in range(3))]


def allowed(feet, axis, wanted, boxes):
    """How much of a move along one axis the boxes allow."""
    box = body(feet)
    u, v = (a for a in range(3) if a != axis)
    for b in boxes:
        if overlap(box, b, u) > EPSILON and overlap(box, b, v) > EPSILON:
            if wanted > 0 and b[axis] - box[axis + 3] >= -EPSILON:
                wanted = min(wanted, b[axis] - box[axis + 3])
            elif wanted < 0 and b[axis + 3] - box[axis] <= EPSILON:
                wanted = max(wanted, b[axis + 3] - box[axis])
    return wanted


class Tnt:
    def __init__(self, feet, velocity, boxes, drag=0.98):
        self.feet, self.velocity, self.boxes, self.drag = list(feet), list(velocity), boxes, drag

    def tick(self):
        v = self.velocity
        v[1] -= 0.04
        end = [p + d for p, d in zip(self.feet, v)]
        near = touching(hull(body(self.feet), body(end)), self.boxes)
        feet, moves = list(self.feet), [0, 0, 0]
        for axis in (1, 2, 0) if abs(v[0]) < abs(v[2]) else (1, 0, 2):
            moves[axis] = allowed(feet, axis, v[axis], near)
            feet[axis] += moves[axis]
        if not near or sum(m * m for m in moves) > EPSILON:
            self.feet = feet
        friction = 0.7 if v[1] < 0 and moves[1] != v[1] else 1
        self.velocity = [d * self.drag * friction if m == d else 0 for m, d in zip(moves, v)]

    def shove(self, cell, axis, sign):
        """A full block enters the cell, and pushes the TNT until it is 0.01 beyond."""
        pusher = (*cell, *(c + 1 for c in cell))
        assert touching(body(self.feet), [pusher]), "the piston misses the TNT"
        wanted = cell[axis] + 0.5 + sign * (0.51 + HALF) - self.feet[axis]
        move = allowed(self.feet, axis, wanted, self.boxes)
        assert move != wanted, "the shove ends before a wall"
        self.feet[axis] += move
        self.velocity[axis] = 0


def primed_tnt(seat, boxes, angle):
    x, y, z = seat["primed"]
    kick = (-0.02 * math.sin(angle), to_float(0.2), -0.02 * math.cos(angle))
    near = touching((x - 1, y - 2, z - 1, x + 2, y + 2, z + 2), boxes)
    return Tnt((x + 0.5, y, z + 0.5), kick, near)


def load(seat, boxes, angle, order, ticks):
    """TNT that was primed with a kick at that angle, shoved twice, and left for `ticks` in all."""
    tnt = primed_tnt(seat, boxes, angle)
    shoves = {seat["first_shove"]: order[0], seat["first_shove"] + 4: order[1]}
    for tick in range(ticks):
        if tick in shoves:
            tnt.shove(seat["primed"], shoves[tick], seat["shove"][shoves[tick]])
        tnt.tick()
    return tnt


def cells_on(start, end):
    a = [s - EPSILON * (e - s) for s, e in zip(start, end)]
    d = [e - EPSILON * (s - e) - p for s, e, p in zip(start, end, a)]
    cell = [math.floor(p) for p in a]
    stride = [1 / abs(c) if c else 1.7976931348623157e308 for c in d]
    due = [s * (1 - p % 1 if c > 0 else p % 1) for s, p, c in zip(stride, a, d)]
    yield tuple(cell)
    while min(due) <= 1:
        axis = min((2, 1, 0), key=due.__getitem__)
        cell[axis] += (d[axis] > 0) - (d[axis] < 0)
        due[axis] += stride[axis]
        yield tuple(cell)


def ray_hits(start, end, box):
    d = [e - s for s, e in zip(start, end)]
    if all(box[i] <= start[i] + d[i] * 0.001 < box[i + 3] for i in range(3)):
        return True
    for axis in (a for a in range(3) if abs(d[a]) > EPSILON):
        t = (box[axis if d[axis] > 0 else axis + 3] - start[axis]) / d[axis]
        others = (i for i in range(3) if i != axis)
        if 0 < t < 1 and all(
            box[i] - EPSILON < start[i] + t * d[i] < box[i + 3] + EPSILON for i in others
        ):
            return True
    return False


def blast_centre(feet):
    return (feet[0], feet[1] + BLAST_HEIGHT, feet[2])


def clear_rays(feet, centre, boxes_in):
    """How many of the 27 reach the blast. `boxes_in` maps a cell to its boxes."""
    box, lines = body(feet), []
    for axis in range(3):
        width = box[axis + 3] - box[axis]
        gap = 1 / (width * 2 + 1)
        shift = 0 if axis == 1 else (1 - 2 * gap) / 2
        lines.append([box[axis] + t * width + shift for t in (0, gap, gap + gap)])
    return sum(
        not any(ray_hits(p, centre, b) for c in cells_on(p, centre) for b in boxes_in.get(c, ()))
        for p in itertools.product(*lines)
    )


def push(feet, centre, count, exposure):
    offset = [f - c for f, c in zip(feet, centre)]
    distance = math.hypot(*offset)
    return [count * exposure * (1 - distance / 8) * d / distance for d in offset]

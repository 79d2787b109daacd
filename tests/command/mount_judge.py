"""Holds a solution of `build` to every rule of a mount. It shares nothing with the library."""
import math
import random

from mount_blocks import (
    AIR,
    CRUSHED,
    CUBE,
    IMMOVABLE,
    LIGHT,
    NEVER,
    SIDES,
    WASHED_AWAY,
    WAYS,
    State,
    covers,
    holds_up,
    look_up,
    release,
    settled,
    shape,
    step,
    support_of,
)
from mount_physics import (
    EPSILON,
    Tnt,
    blast_centre,
    body,
    clear_rays,
    hull,
    load,
    overlap,
    primed_tnt,
    push,
    to_float,
    touching,
)

FUSE = 80
HOP = 0.384
SEATING_TICKS = 9
NARROWEST = 1 / 16 - 1e-6
NEAREST_WALL = 0.26 - 1e-6
PUSH_LIMIT = 12
MELTING_LIGHT = 12


def cell_of(point):
    return tuple(map(math.floor, point))


def shoves_of(seat):
    return (seat["shove"][0], 0, 0), (0, 0, seat["shove"][2])


def slice_of(cell, way, start, end):
    """The box across a cell from `start` to `end`, which are measured that way from its back."""
    ends = [
        sorted(c + 0.5 + w * (at - 0.5) for at in (start, end)) if w else (c, c + 1)
        for c, w in zip(cell, way)
    ]
    return (*(lo for lo, _ in ends), *(hi for _, hi in ends))


class Mount:
    """`terrain` is the spec's own blocks, which must be in the catalogue."""

    def __init__(self, solution, game="1.21.10", terrain=(), ground=None):
        self.solution, self.game = solution, release(game)
        self.own = {tuple(b["at"]): State(b["block"]) for b in solution["blocks"]}
        self.all = {tuple(b["at"]): State(b["block"]) for b in terrain} | self.own
        assert len(self.all) == len(solution["blocks"]) + len(terrain), "two blocks share a cell"
        self.boxes_in = {
            cell: [tuple(c + edge for c, edge in zip(cell * 2, box)) for box in shape(state)]
            for cell, state in self.all.items()
        }
        self.boxes = [box for boxes in self.boxes_in.values() for box in boxes]
        self.ground = [] if ground is None else [(-1e9, ground - 1, -1e9, 1e9, ground, 1e9)]
        (self.stack,) = solution["charges"]
        self.feet = {
            "projectile": solution["projectile"]["position"],
            "charges": self.stack["position"],
        }
        self.seats = solution["seats"]
        self.moving = set()
        # Doubles are coarser far from the origin, and old releases round in other places.
        self.rounding = 1e-9 + 8 * math.ulp(max(map(abs, self.feet["charges"])))

    def at(self, cell):
        return self.all.get(cell, AIR)

    def check_pistons(self):
        for seat in self.seats.values():
            primed = tuple(seat["primed"])
            assert self.at(primed) is AIR, "the priming cell is taken"
            for way in shoves_of(seat):
                carried, piston = self.at(step(primed, way, -1)), self.at(step(primed, way, -2))
                assert piston.name == "sticky_piston" and piston.facing == way, "no piston"
                assert carried.name in (
                    "cobblestone",
                    "polished_andesite",
                    "netherite_block",
                ), "nothing to carry"
                self.moving.add(step(primed, way, -1))
                self.check_row(primed, way)

    def check_row(self, primed, way):
        """A piston is powered while the other's block is still in the priming cell."""
        for length in range(1, PUSH_LIMIT):
            state = self.at(step(primed, way, length))
            assert not state.is_a(*IMMOVABLE), f"{state} stops the second piston"
            if state is AIR or state.is_a(*CRUSHED):
                return
        raise AssertionError("too long a row stops the second piston")

    def check_light(self):
        for source, state in self.all.items():
            lit = set()
            for _ in range(LIGHT.get(state.name, 0) - MELTING_LIGHT):
                around = {step(cell, way) for cell in (source, *lit) for way in WAYS.values()}
                lit |= {cell for cell in around if not self.is_opaque(cell)}
            assert not any(self.at(cell).name == "snow" for cell in lit), f"{state} melts snow"

    def is_opaque(self, cell):
        return list(map(tuple, shape(self.at(cell)))) == CUBE

    def check_blocks(self):
        for cell, state in self.own.items():
            assert cell[1] in (range(-64, 320) if self.game >= (1, 18) else range(256)), "outside"
            assert state.name != "lightning_rod" or self.game < (1, 21, 9), f"{state} oxidises"
            entry = look_up(state.text)[1]
            assert state.name not in NEVER, state
            assert release(entry["since"]) <= self.game <= release(entry.get("until", "99")), state
            assert "waterlogged" not in state.has or entry["waterloggable"], state
            assert state.has.get("powered") != "true", state
            if state.is_a("skull") and self.game < (1, 20, 2):
                assert "powered" not in state.has, state
            if support_of(state):
                under = step(cell, support_of(state))
                assert holds_up(self.at(under), state), f"{state} at {cell} has no support"
                assert under not in self.moving, f"a piston moves the support of {state}"
        for cell, state in self.all.items():
            given = settled(state, {way: self.at(step(cell, way)) for way in WAYS.values()})
            assert given.items() <= state.has.items(), f"{state} at {cell} would become {given}"

    def check_water(self):
        assert self.at(cell_of(blast_centre(self.feet["charges"]))).is_wet, "the blast is dry"
        for cell, state in self.own.items():
            for way in (*SIDES.values(), WAYS["down"]) if state.is_wet else ():
                dam = self.at(step(cell, way))
                holds = dam is not AIR and not dam.is_a(*WASHED_AWAY)
                holds &= step(cell, way) not in self.moving
                assert holds or covers(state, way), f"water at {cell} runs into {dam}"

    def contact(self, feet, way):
        """The narrower side of the best patch over which TNT touches a block that way."""
        box = body(feet)
        axis = [abs(w) for w in way].index(1)
        return max(
            (
                min(overlap(box, b, a) for a in range(3) if a != axis)
                for b in touching(body(step(feet, way, 1e-4)), self.boxes)
            ),
            default=0,
        )

    def check_seat(self, which):
        seat, feet = self.seats[which], self.feet[which]
        x, y, z = seat["primed"]
        landed = (x + 0.5, feet[1], z + 0.5)
        assert not touching(body(feet), self.boxes), "a block overlaps the TNT"
        drop = hull(body(landed), body((x + 0.5, y + HOP, z + 0.5)))
        assert not touching(drop, self.boxes), "the way down is blocked"
        assert self.contact(landed, WAYS["down"]) >= NARROWEST, "it lands on a sliver"
        assert self.contact(feet, WAYS["down"]) >= NARROWEST, "it sits on a sliver"
        for axis in (0, 2):
            way = tuple(seat["shove"][a] * (a == axis) for a in range(3))
            halfway = [feet[a] if a == axis else landed[a] for a in range(3)]
            assert (feet[axis] - landed[axis]) * way[axis] >= NEAREST_WALL, "a wall is too near"
            for end in (landed, feet):
                assert not touching(hull(body(halfway), body(end)), self.boxes), "a lane is blocked"
            for place in (halfway, feet):
                assert self.contact(place, way) >= NARROWEST, "a wall is a sliver"
            assert self.contact(halfway, WAYS["down"]) >= NARROWEST, "a lane's floor is a sliver"
            pusher = (x, y, z, x + 1, y + 1, z + 1)
            assert min(overlap(body(halfway), pusher, a) for a in range(3)) >= NARROWEST

    def check_drift(self, which):
        """The game drops a tiny shove, so no kick may take the TNT nearly to a wall."""
        seat, feet = self.seats[which], self.feet[which]
        for axis, way in zip((0, 2), shoves_of(seat)):
            tnt = primed_tnt(seat, self.boxes, math.atan2(-way[0], -way[2]))
            for _ in range(30):
                tnt.tick()
            assert (feet[axis] - tnt.feet[axis]) ** 2 > EPSILON, "it drifts up to a wall"

    def check_retracting(self):
        """A piston that is halfway back at the blast must not alter the shot."""
        seat, feet = self.seats["projectile"], self.feet["projectile"]
        if seat["first_shove"] + SEATING_TICKS < FUSE - self.solution["ticks"]:
            return
        centre = blast_centre(self.feet["charges"])
        velocity = push(feet, centre, self.stack["count"], self.solution["exposure"])
        for way in shoves_of(seat):
            carried, piston = (step(seat["primed"], way, -times) for times in (1, 2))
            moving = self.boxes_in | {
                carried: [slice_of(carried, way, 0.5, 1.5)],
                piston: [slice_of(piston, way, 0, 0.75), slice_of(piston, way, 1.25, 1.5)],
            }
            rays = [clear_rays(feet, centre, boxes) for boxes in (self.boxes_in, moving)]
            assert rays[0] == rays[1], "a moving block changes the exposure"
            flights = [Tnt(feet, velocity, self.boxes + extra) for extra in ([], moving[carried])]
            for tnt in flights:
                tnt.tick()
            assert flights[0].feet == flights[1].feet, "a moving block is in the way"

    def check_loading(self, which, rng):
        seat = self.seats[which]
        time = FUSE - self.solution["ticks"] if which == "projectile" else FUSE
        assert seat["first_shove"] + SEATING_TICKS <= time, "there is no time to seat it"
        for order in ((0, 2), (2, 0)) * 2:
            ticks = min(time, seat["first_shove"] + 2 * SEATING_TICKS)
            tnt = load(seat, self.boxes, rng.uniform(0, math.tau), order, ticks)
            assert math.dist(tnt.feet, self.feet[which]) <= self.rounding, f"{which} is unseated"
            assert tnt.velocity == [0, 0, 0], f"{which} still moves"

    def flight(self):
        """The projectile's feet at the end of each tick."""
        feet, centre = self.feet["projectile"], blast_centre(self.feet["charges"])
        exposure = self.solution["exposure"]
        if self.game >= (1, 16):  # Earlier rays meet outlines, which the catalogue lacks.
            assert exposure == to_float(clear_rays(feet, centre, self.boxes_in) / 27)
        velocity = push(feet, centre, self.stack["count"], exposure)
        drag = 0.98 if (1, 14) <= self.game < (26, 2) else to_float(0.98)
        tnt = Tnt(feet, velocity, self.boxes + self.ground, drag)
        for _ in range(self.solution["ticks"]):
            tnt.tick()
            yield tnt.feet


def judge(solution, site, target, tolerance=0.5, **world):
    """Returns the flight. An entry of `target` may be None; `tolerance` is None for a miss."""
    mount = Mount(solution, **world)
    assert site is None or cell_of(mount.feet["projectile"]) == tuple(site)
    mount.check_pistons()
    mount.check_blocks()
    mount.check_light()
    mount.check_water()
    rng = random.Random(str(target))
    for which in mount.seats:
        mount.check_seat(which)
        mount.check_drift(which)
        mount.check_loading(which, rng)
    mount.check_retracting()
    path = list(mount.flight())
    slack = 1e-3 if mount.game < (1, 17) else 100 * mount.rounding
    assert math.dist(path[-1], solution["landing"]) <= slack, "it lands elsewhere"
    miss = math.hypot(*(p - t for p, t in zip(path[-1], target) if t is not None))
    assert abs(miss - solution["miss"]) <= slack
    assert tolerance is None or solution["miss"] <= tolerance
    return path

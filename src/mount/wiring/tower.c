/* Four columns round the shaft hold the dispensers, with glass where there is none. A bank fires
 * four rows of two columns from the corner between them:
 *
 *       . D      A repeater powers the block B, and so the dust (+) on it. That points into a
 *       + D      dispenser of each column, which passes the power on to those above and below. The
 *     > B D      lowest take theirs from the cell over them, but notice only when a neighbour
 *       N D      changes. The note block N does, each time, and only after the dust has gone off.
 */
#include "mount/wiring/circuit.h"

enum { HIGHEST_BASE = 12 };

typedef struct {
    spot base;  /* The shaft's cell in the lowest row. */
    int corner; /* The first of the two ways from the shaft to the first bank's corner. */
    int charges, columns, rows;
} tower_plan;

/* The lower rows fill first, and in a row the first bank's columns. */
static bool has_dispenser(const tower_plan *t, int row, int column)
{
    return column < t->columns && row * t->columns + column < t->charges;
}

static spot column_spot(const tower_plan *t, int row, int column)
{
    return t->base + row * STEP_UP + step_of(t->corner + column);
}

/* The projectile's guides are not the tower's to change. */
static bool takes_column(circuit *c, spot at, bool is_dispenser)
{
    const circuit_part *there = part_at(c, at);
    if (is_dispenser && (c->marks[at] & MARK_LISTENS))
        return false;
    if (!there)
        return tnt_takes_block(c, at);
    return there->kind == PART_GLASS && (!is_dispenser || there->placed->seat == CHARGE_SEAT);
}

static bool columns_fit(circuit *c, const tower_plan *t)
{
    for (int i = 0; i < WAYS * t->rows; i++)
        if (!takes_column(c, column_spot(t, i / WAYS, i % WAYS),
                          has_dispenser(t, i / WAYS, i % WAYS)))
            return false;
    return true;
}

static bool add_dust(circuit *c, const tower_plan *t, spot at, int row, int column)
{
    return tnt_may_be_powered(c, column_spot(t, row, column)) &&
           tnt_may_be_powered(c, column_spot(t, row, column + 1)) &&
           tnt_circuit_add(c, (circuit_part){at, PART_DUST, .role = TNT_ROLE_WIRING});
}

/* `column` is the first of its two, and `row` its lowest. Only the lowest bank may do without its
 * note block: in another, B would hold the dispensers of the bank below. */
static bool add_bank(circuit *c, const tower_plan *t, int row, int column, tower *made)
{
    int rows = 0;
    while (rows < BANK_ROWS && has_dispenser(t, row + rows, column))
        rows++;
    if (rows == 0)
        return true;
    bool has_note = rows == BANK_ROWS || row > 0;
    bool has_dust = rows > 1 + has_note;
    spot at = column_spot(t, row + has_note, column) + step_of(t->corner + column + 1);
    if (!tnt_takes_block(c, at) || !tnt_may_be_powered(c, at) ||
        (has_dust && !tnt_takes_dust(c, at + STEP_UP, 0)) ||
        (has_note && (!tnt_takes_block(c, at - STEP_UP) || part_at(c, at - 2 * STEP_UP))))
        return false;
    made->banks[made->bank_count++] = at;
    return tnt_circuit_add(c,
                           (circuit_part){at, PART_CONDUCTOR, TNT_ROLE_WIRING, .is_live = true}) &&
           (!has_dust || add_dust(c, t, at + STEP_UP, row + has_note + 1, column)) &&
           (!has_note || tnt_circuit_add(c, (circuit_part){at - STEP_UP, PART_NOTE_BLOCK,
                                                           .role = TNT_ROLE_WIRING}));
}

static bool add_banks(circuit *c, const tower_plan *t, tower *made)
{
    made->bank_count = 0;
    for (int row = 0; row < t->rows; row += BANK_ROWS)
        for (int column = 0; column < t->columns; column += 2)
            if (!add_bank(c, t, row, column, made))
                return false;
    return true;
}

static bool add_guide(circuit *c, spot at)
{
    return tnt_circuit_add(c, (circuit_part){at, PART_GLASS, .role = TNT_ROLE_GUIDE});
}

static bool add_columns(circuit *c, const tower_plan *t)
{
    for (int i = 0; i < WAYS * t->rows; i++) {
        spot at = column_spot(t, i / WAYS, i % WAYS);
        if (!part_at(c, at) && !add_guide(c, at))
            return false;
        if (!has_dispenser(t, i / WAYS, i % WAYS))
            continue;
        *part_at(c, at) = (circuit_part){at, PART_DISPENSER, TNT_ROLE_DISPENSER,
                                         .way = (t->corner + i + 2) % WAYS};
        c->marks[at] |= MARK_LISTENS;
        c->marks[at + STEP_UP] |= MARK_LISTENS;
    }
    return true;
}

/* What is under a note block sets its instrument, which is part of its state. */
static void mark_note_blocks(circuit *c)
{
    for (const circuit_part *p = c->parts; p < c->parts + c->count; p++) {
        if (p->kind == PART_NOTE_BLOCK) {
            c->marks[p->at] |= MARK_LISTENS;
            c->marks[p->at - STEP_UP] |= MARK_CLEAR;
        }
    }
}

/* Under the tower, a side that has a full block is closed from there up, and the rest stays open.
 */
static bool close_side(circuit *c, spot from, spot to)
{
    bool is_closed = false;
    for (spot at = from; at < to; at += STEP_UP) {
        const circuit_part *there = part_at(c, at);
        if (there && (!there->placed || shape_is_cube(&there->placed->piece->collision)))
            is_closed = true;
        else if (!is_closed)
            c->marks[at] |= MARK_CLEAR;
        else if (!tnt_takes_block(c, at) || !add_guide(c, at))
            return false;
    }
    return true;
}

static bool add_shaft(circuit *c, const tower_plan *t, spot primed)
{
    for (spot at = primed; at <= t->base + t->rows * STEP_UP; at += STEP_UP) {
        if (part_at(c, at) || !tnt_insulates(c, at))
            return false;
        c->marks[at] |= MARK_CLEAR;
    }
    for (int way = 0; way < WAYS; way++)
        if (!close_side(c, primed + step_of(way), t->base + step_of(way)))
            return false;
    return true;
}

bool tnt_tower_add(circuit *c, int charges, tower *made)
{
    spot primed = spot_of(c->mount->primed[CHARGE_SEAT]);
    tower_plan t = {.charges = charges, .columns = charges > BANK_DISPENSERS ? WAYS : 2};
    t.rows = (charges + t.columns - 1) / t.columns;
    size_t before = c->count;
    /* The corner that faces away from the projectile has the most room. */
    vec3 away = vec3_sub(c->mount->primed[CHARGE_SEAT], c->mount->primed[PROJECTILE_SEAT]);
    int behind =
        away.x > 0 ? (away.z > 0 ? WAY_EAST : WAY_NORTH) : (away.z > 0 ? WAY_SOUTH : WAY_WEST);
    for (int i = 0; i < HIGHEST_BASE * WAYS; i++) {
        t.base = primed + (1 + i / WAYS) * STEP_UP;
        t.corner = (behind + (t.columns == WAYS) + i) % WAYS;
        c->steps += 4 * (uint64_t)t.rows;
        if (spot_cell(t.base).y + t.rows > c->room.hi.y + 1)
            return false;
        if (columns_fit(c, &t) && add_banks(c, &t, made)) {
            mark_note_blocks(c);
            return add_columns(c, &t) && add_shaft(c, &t, primed);
        }
        tnt_circuit_cut_back(c, before);
    }
    return false;
}

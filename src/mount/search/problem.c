#include "mount/search/search.h"

#include "model/push.h"
#include "mount/search/pass.h"

#include <stdlib.h>

enum { WORLD_BORDER = 29999984, OTHER_DIMENSIONS_TOP = 256 };

static tnt_status check_spec(const tnt_spec *spec, tnt_message *error)
{
    if (spec->info.projectile != TNT_PRIMED_TNT)
        return FAIL(error, mount_needs_tnt, "projectile.type", NULL);
    if (!vec3_equal(spec->velocity, VEC3_ZERO))
        return FAIL(error, mount_needs_rest, "projectile.velocity", NULL);
    if (spec->stack_count != 1)
        return FAIL(error, mount_needs_one_stack, "charges", BRIEF(spec->stack_count));
    if (spec->ticks.min > SEATING_TIME)
        return FAIL(error, no_time_to_seat, "ticks", EXACT(SEATING_TIME));
    return TNT_OK;
}

static tnt_status separate_terrain(mount_problem *p, tnt_message *error)
{
    const block_set *blocks = &p->gun->spec->blocks;
    block_set *others = &p->site.terrain;
    others->land = blocks->land;
    others->blocks = calloc(blocks->count + 1, sizeof(block));
    if (!others->blocks)
        return OUT_OF_MEMORY(error);
    for (const block *b = blocks->blocks; b && b < blocks->blocks + blocks->count; b++) {
        const piece *known = tnt_mount_piece(&p->found, b);
        if (tnt_is_terrain(&p->found, b))
            others->blocks[others->count++] = *b;
        else if (known)
            p->existing.items[p->existing.count++] = (placement){
                vec3_sub(b->cell, p->site.cell), known, TNT_ROLE_SPARE, CHARGE_SEAT, b->is_wet};
    }
    return tnt_blocks_index(others, error);
}

/* A range of offsets is a limit. Any other place is what the mount replaces. */
static span allowed_offsets(const stack_spec *stack, int axis)
{
    const quantity *q = &stack->place[axis];
    return !stack->by_position && q->form == QUANTITY_RANGE ? (span){q->min, q->max}
                                                            : (span){-INFINITY, INFINITY};
}

/* A mount that stands already may be in a world of another height, so its site is not refused. Nor
 * is a range that is partly in the world. */
static tnt_status bound_site(mount_problem *p, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    const game_rules *rules = &p->gun->rules;
    span heights = spec->dimension > DIMENSION_OVERWORLD
                       ? (span){0, OTHER_DIMENSIONS_TOP - 1}
                       : (span){rules->world_bottom, rules->world_top - 1};
    p->world = (box3){vec3_of(-WORLD_BORDER, heights.lo, -WORLD_BORDER),
                      vec3_of(WORLD_BORDER - 1, heights.hi, WORLD_BORDER - 1)};
    box3 range = box_moved(&spec->mount.moves, p->site.cell);
    vec3 site = box_nearest(&range, box_nearest(&p->world, p->site.cell));
    p->home = p->site.cell = site;
    if (!p->is_tuning)
        p->moves = (box3){vec3_sub(box_nearest(&p->world, range.lo), site),
                          vec3_sub(box_nearest(&p->world, range.hi), site)};
    if (p->is_tuning || box_distance(&p->world, site) == 0)
        return TNT_OK;
    if (outside(site.y, heights.lo, heights.hi) > 0)
        return FAIL(error, site_outside_heights, "site", EXACT(site.y),
                    tnt_game_name(spec_release(spec)).text, EXACT(heights.lo), EXACT(heights.hi));
    return FAIL(error, site_past_border, "site", BRIEF(WORLD_BORDER));
}

tnt_status tnt_mount_problem_init(mount_problem *p, const cannon *gun, tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    const stack_spec *stack = &spec->stacks[0];
    TRY(check_spec(spec, error));
    p->gun = gun;
    p->found = tnt_find_mount(spec);
    p->is_tuning = !spec->mount.has_site;
    if (p->is_tuning && !p->found.is_found)
        return FAIL(error, no_mount_to_vary, "blocks", NULL);
    p->site.cell = p->is_tuning ? p->found.site : vec3_floor(spec_start(spec));
    p->site.existing = p->is_tuning ? &p->existing : NULL;
    TRY(bound_site(p, error));
    if (spec->dimension == DIMENSION_NETHER)
        return FAIL(error, mount_needs_water, "dimension", NULL);
    p->distance = (span){isnan(stack->distance.lo) ? DEFAULT_MIN_DISTANCE : stack->distance.lo,
                         isnan(stack->distance.hi) ? BLAST_REACH : stack->distance.hi};
    if (spec->mount.is_wired && !p->is_tuning)
        TRY(tnt_wired_init(&p->wired, &p->site, spec, error));
    TRY(tnt_allowed_init(&p->site.allowed, spec, error));
    TRY(separate_terrain(p, error));
    tnt_mount_stand_at(p, p->home);
    for (int axis = 0; axis < AXES; axis++)
        TRY(tnt_offsets_init(&p->axes[axis], &p->site.allowed, axis, allowed_offsets(stack, axis),
                             spec_blast_height(spec), p->is_tuning ? &p->found : NULL, error));
    p->aims = calloc(MOST_AIMS, sizeof *p->aims);
    p->assembler = tnt_assembler_create();
    p->sweeper = tnt_sweeper_create();
    if (!p->aims || !p->assembler || !p->sweeper)
        return OUT_OF_MEMORY(error);
    return tnt_mount_replay_init(&p->replay, p->gun, &p->site, error);
}

void tnt_mount_problem_release(mount_problem *p)
{
    tnt_mount_replay_release(&p->replay);
    for (int axis = 0; axis < AXES; axis++)
        tnt_offsets_release(&p->axes[axis]);
    free(p->site.terrain.blocks);
    free(p->site.terrain.sorted);
    tnt_allowed_release(&p->site.allowed);
    free(p->aims);
    free(p->assembler);
    free(p->sweeper);
    tnt_wired_release(&p->wired);
}

static tnt_status take_quantity(quantity *q, bool is_held, const char *path, tnt_message *error)
{
    if (is_held && !quantity_is_set(q))
        return FAIL(error, nothing_to_hold, path, NULL);
    *q = is_held ? quantity_fixed(quantity_value(q)) : *q;
    return TNT_OK;
}

tnt_status tnt_mount_search_init(mount_search *s, mount_problem *problem,
                                 const tnt_options *options, tnt_message *error)
{
    const tnt_spec *spec = problem->gun->spec;
    *s = (mount_search){.problem = problem,
                        .home = problem->home,
                        .moves = problem->moves,
                        .counts = spec->stacks[0].count,
                        .ticks = spec->ticks,
                        .heights = {spec->floor, spec->ceiling},
                        .minimize = spec->minimize,
                        .window = spec->info.tolerance,
                        .longest_push = INFINITY,
                        .least_lift = LEAST_LIFT,
                        .longest_miss = INFINITY,
                        .work_limit = options->work_limit / 2,
                        .options = options};
    TRY(take_quantity(&s->counts, spec->held & VARY_COUNT, "charges[0].count", error));
    TRY(take_quantity(&s->ticks, spec->held & VARY_TICKS, "ticks", error));
    if (s->counts.min > spec->max_charges)
        return FAIL(error, counts_exceed_max_charges, "max_charges", BRIEF(s->counts.min),
                    BRIEF(spec->max_charges));
    s->counts.max =
        tnt_quantity_at_most(&s->counts, lesser(spec->max_charges, MAX_REPLAYED_TNT - 1));
    return problem->site.is_wired ? tnt_wired_limit(s, error) : TNT_OK;
}

double tnt_mount_next_count(const mount_search *s, double after)
{
    const switch_bank *bank = &s->problem->gun->banks[0];
    do
        after = tnt_quantity_at_least(&s->counts, after + 1);
    while (isfinite(after) && bank->count > 0 && after <= (double)bank->largest &&
           !tnt_switch_bank_makes(bank, (int64_t)after));
    return bank->count > 0 && after > (double)bank->largest ? INFINITY : after;
}

bool tnt_mount_allows_heights(const mount_search *s, span flown)
{
    return flown.lo >= s->heights.lo - HEIGHT_SLACK && flown.hi <= s->heights.hi + HEIGHT_SLACK;
}

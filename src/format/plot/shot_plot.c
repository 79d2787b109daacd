/* tnt_plot_shot and tnt_plot_flight: gathering a shot's paths, and choosing its pictures. */
#include "format/plot/pictures.h"
#include "replay/firing.h"

#include <stdlib.h>

static tnt_status make_room(trail *t, size_t places, tnt_message *error)
{
    t->places = calloc(places, sizeof *t->places);
    return t->places ? TNT_OK : OUT_OF_MEMORY(error);
}

static tnt_status trace_formulas(const cannon *gun, const design *plan, trail *t,
                                 tnt_message *error)
{
    TRY(make_room(t, (size_t)plan->ticks + 1, error));
    motion launch = tnt_cannon_launch(gun, plan);
    t->places[t->count++] = launch.position;
    for (int tick = 1; tick <= plan->ticks; tick++)
        t->places[t->count++] = tnt_flight_after(&gun->law, launch, tick).position;
    return TNT_OK;
}

static tnt_status trace_replay(const cannon *gun, const design *plan, trail *t, tnt_message *error)
{
    TRY(make_room(t, (size_t)plan->ticks + 1, error));
    firing f;
    tnt_status status = tnt_firing_init(&f, gun, 0, error);
    if (status == TNT_OK) {
        tnt_firing_load(&f, plan);
        t->places[t->count++] = f.world.watched->position;
        while (f.world.tick < plan->ticks && f.world.watched->count > 0) {
            tnt_world_tick(&f.world);
            t->places[t->count++] = f.world.watched->position;
        }
    }
    tnt_firing_release(&f);
    return status;
}

static tnt_status trace_shot(const flight_view *view, bool replays, trail *t, tnt_message *error)
{
    const tnt_spec *spec = view->spec;
    cannon gun;
    design plan = {0};
    tnt_status status = tnt_cannon_init(&gun, spec, error);
    if (status == TNT_OK)
        status = tnt_design_init(&plan, spec->stack_count, error);
    if (status == TNT_OK) {
        plan.ticks = (int)view->shot->ticks;
        for (size_t k = 0; k < spec->stack_count && k < view->shot->charge_count; k++) {
            const tnt_charge *charge = view->shot->charges[k];
            plan.counts[k] = (double)charge->count;
            plan.places[k] =
                vec3_load(spec->stacks[k].by_position ? charge->position : charge->offset);
        }
        status = (replays ? trace_replay : trace_formulas)(&gun, &plan, t, error);
    }
    tnt_design_release(&plan);
    tnt_cannon_release(&gun);
    return status;
}

/* A scene's flight does not say where it started, and sand and pearls have no last state. */
static tnt_status trace_states(const tnt_flight *flight, trail *t, tnt_message *error)
{
    TRY(make_room(t, flight->state_count + 2, error));
    t->first_tick = !flight->shot;
    if (flight->shot)
        t->places[t->count++] = vec3_load(flight->shot->start);
    for (size_t i = 0; i < flight->state_count; i++)
        t->places[t->count++] = vec3_load(flight->states[i].position);
    if (t->count == 0 || (int64_t)flight->state_count < flight->last_tick)
        t->places[t->count++] = vec3_load(flight->last_position);
    return TNT_OK;
}

static tnt_status draw(const flight_view *view, const tnt_spread *spread,
                       const tnt_plot_options *options, char **svg, tnt_message *error)
{
    canvas c;
    TRY(tnt_canvas_begin(&c, options, error));
    if (canvas_wants(&c, TNT_PICTURE_SIDE))
        tnt_picture_side(&c, view);
    if (canvas_wants(&c, TNT_PICTURE_ABOVE))
        tnt_picture_above(&c, view);
    if (canvas_wants(&c, TNT_PICTURE_MOUNT) && view->shot)
        tnt_picture_mount(&c, view->spec, view->shot);
    if (canvas_wants(&c, TNT_PICTURE_SPREAD) && spread)
        tnt_picture_spread(&c, view->spec, spread);
    return tnt_canvas_finish(&c, svg, error);
}

/* The design that would be saved, which has the shot's mount among its blocks. */
static tnt_status build_design(const tnt_spec *spec, const tnt_shot *shot, tnt_spec **built,
                               tnt_message *error)
{
    char *text = tnt_spec_json(spec, shot);
    tnt_status status =
        text ? tnt_spec_parse(text, strlen(text), built, error) : OUT_OF_MEMORY(error);
    tnt_text_free(text);
    return status;
}

tnt_status tnt_plot_shot(const tnt_spec *spec, const tnt_shot *shot,
                         const tnt_plot_options *options, char **svg, tnt_message *error)
{
    *svg = NULL;
    tnt_spec *built = NULL;
    if (shot->mount)
        TRY(build_design(spec, shot, &built, error));
    flight_view view = {.spec = built ? built : spec, .shot = shot};
    view.is_replay = spec_has_terrain(view.spec);
    tnt_status status = trace_shot(&view, view.is_replay, &view.flown, error);
    if (status == TNT_OK)
        status = draw(&view, NULL, options, svg, error);
    free(view.flown.places);
    tnt_spec_free(built);
    return status;
}

tnt_status tnt_plot_flight(const tnt_spec *spec, const tnt_flight *flight,
                           const tnt_plot_options *options, char **svg, tnt_message *error)
{
    *svg = NULL;
    flight_view view = {
        .spec = spec, .shot = spec ? flight->shot : NULL, .is_replay = flight->is_replay};
    tnt_status status = trace_states(flight, &view.flown, error);
    if (status == TNT_OK && view.shot && flight->is_replay)
        status = trace_shot(&view, false, &view.formulas, error);
    if (status == TNT_OK)
        status = draw(&view, flight->spread, options, svg, error);
    free(view.flown.places);
    free(view.formulas.places);
    return status;
}

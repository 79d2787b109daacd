/* tnt_plot_shot and tnt_plot_flight: gathering a shot's paths, and choosing its pictures. */
#include "format/plot/pictures.h"
#include "replay/record.h"

#include <stdlib.h>

static tnt_status make_room(trail *t, size_t places, tnt_message *error)
{
    t->places = calloc(places, sizeof *t->places);
    return t->places ? TNT_OK : OUT_OF_MEMORY(error);
}

/* Stops at T, where tnt_replay would play on to an impact and then diagnose the shot. */
static tnt_status trace_replay(firing *f, const design *plan, void *context, tnt_message *error)
{
    trail *t = context;
    TRY(make_room(t, (size_t)plan->ticks + 1, error));
    tnt_firing_load(f, plan);
    t->places[t->count++] = f->world.watched->position;
    while (f->world.tick < plan->ticks && f->world.watched->count > 0) {
        tnt_world_tick(&f->world);
        t->places[t->count++] = f->world.watched->position;
    }
    return TNT_OK;
}

/* A scene's flight does not say where it started, and sand and pearls have no last state. */
static tnt_status trace_states(const tnt_flight *flight, trail *t, tnt_message *error)
{
    TRY(make_room(t, flight->state_count + 2, error));
    t->first_tick = flight->shot ? 0 : flight->state_count ? (size_t)flight->states->tick : 1;
    if (flight->shot)
        t->places[t->count++] = vec3_load(flight->shot->start);
    for (size_t i = 0; i < flight->state_count; i++)
        t->places[t->count++] = vec3_load(flight->states[i].position);
    if (t->count == 0 || (flight->state_count ? flight->states[flight->state_count - 1].tick : 0) <
                             flight->last_tick)
        t->places[t->count++] = vec3_load(flight->last_position);
    return TNT_OK;
}

static tnt_status trace_formulas(const tnt_spec *built, trail *t, tnt_message *error)
{
    tnt_flight *flight = NULL;
    TRY(tnt_simulate(built, &flight, error));
    tnt_status status = trace_states(flight, t, error);
    tnt_flight_free(flight);
    return status;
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
    if (canvas_wants(&c, TNT_PICTURE_MOUNT) && view->shot && view->shot->mount &&
        view->shot->mount->wiring)
        tnt_picture_wired(&c, view->shot->mount);
    if (canvas_wants(&c, TNT_PICTURE_SPREAD) && spread && spread->sample_count > 0)
        tnt_picture_spread(&c, view->spec, spread);
    return tnt_canvas_finish(&c, svg, error);
}

/* The design of a shot, which is no machine even if the shot is wired. */
static tnt_status unwired_design(const tnt_spec *spec, const tnt_shot *shot, bool is_mount_only,
                                 tnt_spec **built, tnt_message *error)
{
    if (!shot || !shot->mount || !shot->mount->wiring)
        return tnt_spec_of_shot(spec, shot, built, error);
    const tnt_block **blocks = calloc(shot->mount->block_count, sizeof(tnt_block *));
    if (!blocks)
        return OUT_OF_MEMORY(error);
    tnt_mount mount = *shot->mount;
    mount.wiring = NULL;
    mount.blocks = blocks;
    mount.block_count = 0;
    for (size_t i = 0; i < shot->mount->block_count; i++)
        if (!is_mount_only || is_of_mount(shot->mount->blocks[i]))
            blocks[mount.block_count++] = shot->mount->blocks[i];
    tnt_shot unwired = *shot;
    unwired.mount = &mount;
    tnt_status status = tnt_spec_of_shot(spec, &unwired, built, error);
    free((void *)blocks);
    return status;
}

/* A wired cannon's feed may hold the projectile up or shield it, so every block counts. */
static tnt_status trace_shot(const tnt_spec *spec, flight_view *view, tnt_message *error)
{
    tnt_spec *whole = NULL;
    TRY(unwired_design(spec, view->shot, false, &whole, error));
    view->is_replay = spec_is_replayed(whole);
    tnt_status status = view->is_replay ? tnt_with_firing(whole, trace_replay, &view->flown, error)
                                        : trace_formulas(whole, &view->flown, error);
    tnt_spec_free(whole);
    return status;
}

tnt_status tnt_plot_shot(const tnt_spec *spec, const tnt_shot *shot,
                         const tnt_plot_options *options, char **svg, tnt_message *error)
{
    *svg = NULL;
    tnt_spec *built = NULL;
    TRY(unwired_design(spec, shot, true, &built, error));
    flight_view view = {.spec = built, .shot = shot};
    tnt_status status = trace_shot(spec, &view, error);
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
    if (flight->machine && !flight->machine->has_projectile)
        return FAIL(error, nothing_is_thrown, "blocks", NULL);
    flight_view view = {
        .spec = spec, .shot = spec ? flight->shot : NULL, .is_replay = flight->is_replay};
    tnt_status status = trace_states(flight, &view.flown, error);
    tnt_spec *built = NULL; /* Its T is the flight's, which an impact may have made later. */
    if (status == TNT_OK && view.shot && flight->is_replay)
        status = tnt_spec_of_shot(spec, view.shot, &built, error);
    if (built)
        status = trace_formulas(built, &view.formulas, error);
    if (status == TNT_OK)
        status = draw(&view, flight->spread, options, svg, error);
    free(view.flown.places);
    free(view.formulas.places);
    tnt_spec_free(built);
    return status;
}

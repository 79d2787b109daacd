/* A logged shot or entity as a spec. */
#include "format/import/logs/logs.h"
#include "format/spec/values.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_LISTED = 10 };

typedef struct {
    game_log *log;
    const tnt_import_options *options;
    tnt_spec *spec;
    tnt_message *error;
} import_job;

#define WARN(job, code, ...) SAY(tnt_warning_add((job)->spec->warnings), code, NULL, __VA_ARGS__)

static short_text point_text(vec3 point)
{
    short_text text;
    snprintf(text.text, sizeof text.text, "%s,%s,%s", EXACT(point.x), EXACT(point.y),
             EXACT(point.z));
    return text;
}

static tnt_status on_line(const import_job *job, int64_t line, tnt_status status)
{
    if (status != TNT_OK && job->error)
        job->error->line = line;
    return status;
}

/* The last is taken unless the options say otherwise: it is the one just fired. */
static tnt_status choose(const import_job *job, size_t count, size_t *index)
{
    size_t wanted = job->options->shot;
    if (wanted > count)
        return FAIL(job->error, unknown_shot, NULL, EXACT(wanted), EXACT(count));
    *index = (wanted ? wanted : count) - 1;
    return TNT_OK;
}

/* Where the list of choices starts. There is none if the user has chosen, or need not. */
static size_t first_listed(const import_job *job, size_t count)
{
    if (job->options->shot || count == 1)
        return count;
    WARN(job, last_shot_taken, EXACT(count));
    return count > MAX_LISTED ? count - MAX_LISTED : 0;
}

static tnt_status describe(const import_job *job, const char *what, int64_t line, const char *notes)
{
    char name[MAX_NAME_BYTES];
    snprintf(name, sizeof name, "%s from line %s of a log", what, EXACT(line));
    job->spec->name = strdup(name);
    job->spec->notes = strdup(notes);
    return job->spec->name && job->spec->notes ? TNT_OK : OUT_OF_MEMORY(job->error);
}

static void fix_stack(stack_spec *stack, double count, vec3 place)
{
    stack->count = quantity_fixed(count);
    for (int axis = 0; axis < AXES; axis++)
        stack->place[axis] = quantity_fixed(place.axis[axis]);
}

static void list_entities(const import_job *job)
{
    for (size_t i = first_listed(job, job->log->entity_count); i < job->log->entity_count; i++) {
        const logged_entity *e = &job->log->entities[i];
        if (e->type == TNT_PRIMED_TNT)
            WARN(job, listed_entity, EXACT(i + 1), EXACT(e->line), point_text(e->feet).text,
                 EXACT(e->fuse));
        else
            WARN(job, listed_projectile, EXACT(i + 1), EXACT(e->line),
                 TNT_PROJECTILE_NAMES[e->type], point_text(e->feet).text);
    }
}

static tnt_status import_entity(const import_job *job)
{
    tnt_spec *spec = job->spec;
    size_t index = 0;
    TRY(choose(job, job->log->entity_count, &index));
    list_entities(job);
    const logged_entity *entity = &job->log->entities[index];
    if (entity->floats)
        WARN(job, entity_floats, EXACT(entity->line));
    if (!job->options->from)
        vec3_store(entity->feet, spec->info.position);
    spec->info.projectile = entity->type;
    spec->velocity = entity->velocity;
    spec->ticks = tnt_default_ticks(entity->type);
    fix_stack(&spec->stacks[0], 0, VEC3_ZERO);
    if (entity->type != TNT_PRIMED_TNT)
        return describe(job, "Projectile", entity->line,
                        "The log shows no charges, so the stack is empty.");
    TRY(on_line(job, entity->line, tnt_number_check(entity->fuse, TICKS_RULE, "fuse", job->error)));
    spec->ticks = quantity_fixed(entity->fuse);
    if (entity->on_ground)
        WARN(job, entity_on_ground, EXACT(entity->line), EXACT(entity->feet.y));
    return describe(job, "TNT", entity->line,
                    "T is what was left of its fuse. The log shows no charges, so the stack is "
                    "empty.");
}

typedef struct {
    vec3 feet;
    double count;
} logged_stack;

/* Returns how many points there are, stopping at one more than a spec may have. */
static size_t count_by_point(const volley *charges, logged_stack *stacks)
{
    size_t count = 0;
    for (const logged_blast *blast = charges->first; blast && count <= MAX_STACKS;
         blast = blast->next) {
        size_t k = count;
        while (k > 0 && !vec3_equal(stacks[k - 1].feet, blast->feet))
            k--;
        if (k > 0)
            stacks[k - 1].count++;
        else
            stacks[count++] = (logged_stack){blast->feet, 1};
    }
    return count;
}

static tnt_status fill_stacks(const import_job *job, const volley *charges)
{
    logged_stack *stacks = calloc(MAX_STACKS + 1, sizeof *stacks);
    if (!stacks)
        return OUT_OF_MEMORY(job->error);
    size_t count = count_by_point(charges, stacks);
    tnt_status status = count > MAX_STACKS
                            ? FAIL(job->error, too_scattered, NULL, BRIEF(MAX_STACKS))
                            : tnt_spec_reset_stacks(job->spec, count, job->error);
    for (size_t k = 0; k < count && status == TNT_OK; k++) {
        job->spec->stacks[k].by_position = true;
        fix_stack(&job->spec->stacks[k], stacks[k].count, stacks[k].feet);
    }
    free(stacks);
    return status;
}

static tnt_status seat_projectile(const import_job *job, const logged_shot *shot)
{
    short_text charge = point_text(shot->charges->first->feet);
    number_text number = tnt_number((double)(shot - job->log->shots + 1));
    if (job->options->from) {
        double nearest = tnt_log_nearest_charge(shot, spec_start(job->spec));
        return nearest < BLAST_REACH ? TNT_OK
                                     : FAIL(job->error, seat_out_of_reach, NULL, BRIEF(nearest),
                                            number.text, EXACT(job->log->shot_count), charge.text);
    }
    const logged_entity *seat = shot->projectile ? tnt_log_find_seat(job->log, shot) : NULL;
    if (!seat)
        return FAIL(job->error, log_lacks_seat, NULL, number.text, EXACT(job->log->shot_count),
                    charge.text);
    vec3_store(seat->feet, job->spec->info.position);
    if (seat->fuse == shot_ticks(shot))
        job->spec->velocity = seat->velocity;
    if (seat->floats)
        WARN(job, entity_floats, EXACT(seat->line));
    WARN(job, seat_from_entity, point_text(seat->feet).text, EXACT(seat->line));
    return TNT_OK;
}

static void list_shots(const import_job *job)
{
    for (size_t i = first_listed(job, job->log->shot_count); i < job->log->shot_count; i++) {
        const logged_shot *shot = &job->log->shots[i];
        const volley *charges = shot->charges;
        if (shot->projectile && shot->projectile->is_timed)
            WARN(job, listed_shot, EXACT(i + 1), EXACT(charges->first->line), EXACT(charges->count),
                 EXACT(shot_ticks(shot)), point_text(shot->projectile->feet).text);
        else
            WARN(job, listed_volley, EXACT(i + 1), EXACT(charges->first->line),
                 EXACT(charges->count), point_text(charges->first->feet).text);
    }
}

static void warn_of_gaps(const import_job *job, const logged_shot *shot)
{
    const logged_blast *last = &job->log->blasts[job->log->blast_count - 1];
    if (!shot->charges->first->is_timed)
        WARN(job, blasts_untimed, EXACT(shot->charges->count));
    else if (shot->charges->lacks_lines)
        WARN(job, blasts_missing, EXACT(shot->charges->first->tick));
    if (shot->projectile && shot->is_doubtful)
        WARN(job, shots_overlap, EXACT(shot->projectile->line));
    if (!job->options->shot && shot->projectile && last->tick != shot->projectile->tick)
        WARN(job, later_blasts, EXACT(last->line), EXACT(job->log->shot_count));
    if (!job->options->shot && job->log->last_line[LINE_ROUNDED] > last->line)
        WARN(job, later_rounded, EXACT(job->log->last_line[LINE_ROUNDED]));
}

static tnt_status import_shot(const import_job *job)
{
    size_t index = 0;
    TRY(choose(job, job->log->shot_count, &index));
    const logged_shot *shot = &job->log->shots[index];
    int64_t line = shot->charges->first->line;
    if (!shot->charges->first->is_timed && !job->options->charges_suffice)
        return on_line(job, line, FAIL(job->error, log_lacks_ticks, NULL, NULL));
    if (!shot->projectile && !job->options->charges_suffice)
        return on_line(job, line, FAIL(job->error, log_lacks_projectile, NULL, NULL));
    list_shots(job);
    warn_of_gaps(job, shot);
    TRY(on_line(job, line, seat_projectile(job, shot)));
    TRY(on_line(job, line, fill_stacks(job, shot->charges)));
    if (!shot->projectile)
        return describe(job, "Charges", line, "Each stack is where it exploded.");
    tnt_spec_info *info = &job->spec->info;
    if (shot->projectile->is_timed)
        job->spec->ticks = quantity_fixed(shot_ticks(shot));
    info->has_target = true;
    vec3_store(shot->projectile->feet, info->target.min);
    vec3_store(shot->projectile->feet, info->target.max);
    return describe(job, "Shot", line,
                    "Each stack is where it exploded, and the target is where the projectile did.");
}

static tnt_status explain_useless_log(const import_job *job)
{
    static const struct {
        line_kind kind;
        message_id why;
    } CAUSES[] = {
        {LINE_DAMAGED, MSG_damaged_line},
        {LINE_ROUNDED, MSG_log_too_coarse},
        {LINE_BARE_VECTOR, MSG_bare_vector},
        {LINE_OTHER_ENTITY, MSG_entity_not_tnt},
    };
    for (size_t i = 0; i < sizeof CAUSES / sizeof *CAUSES; i++) {
        int64_t line = job->log->last_line[CAUSES[i].kind];
        if (line > 0) {
            tnt_message_fill(job->error, CAUSES[i].why, NULL, (const char *const[]){NULL});
            return on_line(job, line, TNT_ERR_INPUT);
        }
    }
    return FAIL(job->error, nothing_to_import, NULL, NULL);
}

static tnt_status import_log(const import_job *job, stream *s)
{
    game_log *log = job->log;
    TRY(tnt_log_read(s, log, job->error));
    if (log->blast_count + log->entity_count == 0)
        return explain_useless_log(job);
    if (log->last_line[LINE_DAMAGED] > 0)
        WARN(job, line_skipped, EXACT(log->last_line[LINE_DAMAGED]));
    if (log->blast_count == 0)
        return import_entity(job);
    TRY(tnt_log_find_shots(log, job->error));
    bool has_shot = log->shots[0].projectile || job->options->charges_suffice;
    return has_shot || log->entity_count == 0 ? import_shot(job) : import_entity(job);
}

tnt_status tnt_log_import(stream *s, const tnt_import_options *options, tnt_spec *spec,
                          tnt_message *error)
{
    game_log log = {0};
    tnt_status status = import_log(&(import_job){&log, options, spec, error}, s);
    free(log.blasts);
    free(log.entities);
    free(log.volleys);
    free(log.shots);
    return status;
}

/* A blast's push, with the game's own rounding. */
#ifndef TNT_BLAST_H
#define TNT_BLAST_H

#include "model/push.h"
#include "world/rules.h"

/* From a blast's centre to an entity's eye. */
typedef struct {
    vec3 way;
    double length;
    double share; /* Of the blast's reach, at which its feet are. */
} blast_line;

static inline double blast_length(const game_rules *rules, vec3 v)
{
    double length = vec3_length(v);
    return rules->float_distances ? (double)(float)length : length;
}

static inline bool blast_reaches(const game_rules *rules, tnt_projectile type, vec3 feet,
                                 vec3 centre, blast_line *line)
{
    vec3 eye = vec3_of(feet.x, feet.y + rules->bodies[type].eye_height, feet.z);
    line->way = vec3_sub(eye, centre);
    line->length = blast_length(rules, line->way);
    line->share = blast_length(rules, vec3_sub(feet, centre)) / BLAST_REACH;
    return !(line->share > 1 || line->length == 0 || line->length < rules->least_push_length);
}

static inline vec3 blast_push(const blast_line *line, double exposure)
{
    double strength = (1 - line->share) * exposure;
    return vec3_of(line->way.x / line->length * strength, line->way.y / line->length * strength,
                   line->way.z / line->length * strength);
}

#endif

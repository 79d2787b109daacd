/* Many shots of one design, each loose TNT with the random kick that priming gives it. */
#ifndef TNT_VOLLEY_H
#define TNT_VOLLEY_H

#include "replay/firing.h"

/* With `plan` NULL, whether any design of the spec could have. */
bool tnt_design_has_loose_tnt(const tnt_spec *spec, const design *plan);

/* About the steps that one shot takes. */
double tnt_volley_cost(const tnt_spec *spec, const design *plan);

/* Refuses a volley that would take too long. */
tnt_status tnt_volley_check_size(const tnt_spec *spec, const design *plan, double shots,
                                 tnt_message *error);

/* The same seed gives the same landings. */
tnt_status tnt_volley_fire(const cannon *gun, const design *plan, uint64_t seed, vec3 *landings,
                           size_t shots, tnt_message *error);

typedef struct {
    vec3 mean;
    double radius_95;  /* Around the mean. */
    double miss_95;    /* From the target. */
    double hit_chance; /* From 0 to 1. */
} volley_summary;

/* `scratch` has room for a number for each shot. */
volley_summary tnt_volley_summarise(const vec3 *landings, size_t shots, const box3 *target,
                                    double tolerance, double *scratch);

/* The standard error of a chance found from this many shots; never 0, even if all or none hit. */
double tnt_chance_error(double chance, double shots);

#endif

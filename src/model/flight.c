#include "model/flight.h"

flight_law tnt_flight_law(body_physics physics)
{
    double loss = 1 - physics.drag;
    double dragged_before_move = physics.order == GRAVITY_DRAG_MOVE ? physics.drag : 1;
    double dragged_after_gravity = physics.order == MOVE_DRAG_GRAVITY ? 1 : physics.drag;
    return (flight_law){
        .drag = physics.drag,
        .full_reach = dragged_before_move / loss,
        .terminal = physics.gravity * dragged_after_gravity / loss,
        .sink = physics.gravity * dragged_before_move / loss,
    };
}

/* By multiplication, because pow gives different bits on different platforms. */
static double power(double base, int exponent)
{
    double result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            result *= base;
        base *= base;
    }
    return result;
}

flight_terms tnt_flight_terms(const flight_law *law, int ticks)
{
    double decay = power(law->drag, ticks);
    double reach = law->full_reach * (1 - decay);
    return (flight_terms){decay, reach, reach * law->terminal - law->sink * ticks};
}

motion tnt_flight_after(const flight_law *law, motion launch, int ticks)
{
    flight_terms terms = tnt_flight_terms(law, ticks);
    vec3 move = vec3_scale(launch.velocity, terms.reach);
    move.y += terms.drop;
    vec3 velocity = vec3_scale(launch.velocity, terms.decay);
    velocity.y -= law->terminal * (1 - terms.decay);
    return (motion){vec3_add(launch.position, move), velocity};
}

/* The last tick, from 0 to T, that ends higher than it began. Tick t + 1 rises by
 * first_rise * drag^t - sink, which never turns positive again. */
static int last_rising_tick(const flight_law *law, double upward, int ticks)
{
    double first_rise = law->full_reach * (1 - law->drag) * (upward + law->terminal);
    if (!(first_rise > law->sink))
        return 0;
    /* The logarithms only guess, so that their bits do not matter. */
    int rising = (int)clamp(ceil(log(law->sink / first_rise) / log(law->drag)), 0, ticks);
    while (rising < ticks && first_rise * power(law->drag, rising) > law->sink)
        rising++;
    while (rising > 0 && !(first_rise * power(law->drag, rising - 1) > law->sink))
        rising--;
    return rising;
}

span tnt_flight_heights(const flight_law *law, motion launch, int ticks)
{
    int top = last_rising_tick(law, launch.velocity.y, ticks);
    double first = tnt_flight_after(law, launch, 1).position.y;
    double last = tnt_flight_after(law, launch, ticks).position.y;
    return (span){lesser(first, last),
                  top <= 1 ? first : tnt_flight_after(law, launch, top).position.y};
}

/* Each tick sets a limit. The tightest is that of the tick in which the flight then peaks. */
double tnt_flight_lift_under(const flight_law *law, double climb, int ticks)
{
    for (;;) {
        flight_terms terms = tnt_flight_terms(law, ticks);
        double lift = (climb - terms.drop) / terms.reach;
        int top = last_rising_tick(law, lift, ticks);
        if (top == ticks || ticks == 1)
            return lift;
        ticks = top > 1 ? top : 1;
    }
}

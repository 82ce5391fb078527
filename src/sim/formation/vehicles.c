// Works out each slot's velocity at full pace, and how far its vehicle is from facing that way.
#include "sim/formation/vehicles.h"
#include "sim/formation/anchor.h"

#define READY 0.94f                           // cosine
#define UNREADY 0.8f                          // cosine
#define CREEP 0.12f                           // of the pace, which nudges can keep up with
#define UNDER_WAY_SHARE (1.01f * NUDGE_SHARE) // of its speed: more than any nudge

float vehicles_take_bearings(const Formations *formations, const Formation *formation, Vec way) {
    Units *units = formations->orders->units;
    bool released = formation->state == MUSTER_FORMATION_RELEASED;
    Gait gait = anchor_gait(formations, formation, 1);
    float pace = 1;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        const Post *post = &formations->posts.at[unit];
        if (!units_is_vehicle(units, unit) || post->slot == NONE) continue;
        bool narrowed = formation_is_narrowed(formation);
        if (narrowed && post_is_home(post)) {
            units->slot_heading.at[unit] = formation->end.heading;
            continue;
        }
        Vec drift = narrowed ? scale(post->column.course, gait.speed)
                             : add_scaled(scale(way, gait.speed), right_of(sub(post->at, formation->pose.at)),
                                          gait.turn);
        bool drives = !released && length(drift) > NUDGE_SHARE * units->top_speed.at[unit];
        Vec bearing = units->slot_heading.at[unit] = drives     ? normalized(drift)
                                                     : narrowed ? post->column.abreast.heading
                                                                : formation->pose.heading;
        // One that is under way faces where its slot goes at the present pace, and would never face the
        // bearing.
        drives &= length(units->velocity.at[unit]) <= UNDER_WAY_SHARE * units->top_speed.at[unit];
        // One that steers round an obstacle faces as it should, and would hold the rest up all the way round.
        if (drives && !post->swerves && formation_requires(formations, unit) &&
            units_route_left(units, unit) <= units->settings->pace_soft_band)
            pace = lesser(pace, (dot(units->heading.at[unit], bearing) - UNREADY) / (READY - UNREADY));
    }
    return greater(pace, CREEP);
}

bool vehicle_is_turning(const Units *units, uint32_t unit) {
    Vec wanted = units->preferred.at[unit];
    return units_is_vehicle(units, unit) && units_ticks_stuck(units, unit) <= 1 &&
           dot(units->heading.at[unit], wanted) < READY * length(wanted);
}

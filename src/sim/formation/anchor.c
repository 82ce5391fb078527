// The anchor's pace and wheeling.
#include "sim/formation/anchor.h"

#include "sim/formation/meeting.h"

#define FLANK_SHARE 0.97f // of the slowest member's speed, for the outer flank in a wheel
#define TURN_GAIN 4.0f    // radians a second for each radian to turn
#define FASTEST_TURN 2.5f
#define TURN_RATE_SHARE 0.6f // of the stiffest vehicle's; it needs the rest to keep its slot
#define SHARP_TURN 0.5f      // radians; with this much to turn it wheels on the spot
#define ALIGNED 0.002f
#define ANCHOR_BRAKING 4.0f
#define CREEP 0.15f // of its cruise, so that braking comes to an end

static float extent_of(const Formation *formation) {
    float extent = formation->radius;
    for (int i = 0; i < OUTLINE_POINTS; i++) extent = greater(extent, length(formation->outline[i]));
    return extent;
}

static float angle_to_turn(Vec from, Vec to) {
    float sine = cross(from, to);
    return dot(from, to) >= 0 ? sine : sine < 0 ? -2 - sine : 2 - sine;
}

// The anchor must not run on along its track while vehicles hold its wheeling back.
static float share_for_vehicles(const Formation *formation, float angle) {
    return formation->stiffest < FAR_AWAY ? clamp(1.5f - fabsf(angle) / (SHARP_TURN / 2), 0, 1) : 1;
}

static Vec facing_of(const Formations *formations, const Formation *formation) {
    return formation->travelled >= track_length(formation) || formation->sidles
               ? formation->end.heading
               : track_pose(formations, formation, formation->travelled).heading;
}

Gait anchor_gait(const Formations *formations, const Formation *formation, float pace) {
    float left = track_length(formation) - formation->travelled, cruise = cruise_of(formations, formation);
    float angle = angle_to_turn(formation->pose.heading, facing_of(formations, formation)),
          extent = extent_of(formation);
    float flank = FLANK_SHARE * formation->slowest * pace;
    float fastest =
        lesser(flank / extent * (left <= 0 ? 1 : lesser(0.5f + fabsf(angle) / (2 * SHARP_TURN), 1)),
               lesser(FASTEST_TURN, TURN_RATE_SHARE * formation->stiffest * pace));
    float turn = clamp(TURN_GAIN * angle + (left <= 0 ? copysignf(0.1f, angle) : 0), -fastest, fastest);
    if (formation_is_narrowed(formation)) {
        float speed = lesser(cruise * pace, flank / formation->column.strain);
        return (Gait){formation->column.ends_at < FAR_AWAY
                          ? speed
                          : lesser(speed, ANCHOR_BRAKING * left + CREEP * cruise),
                      turn};
    }
    float speed = lesser(cruise * pace, greater(flank - fabsf(turn) * extent, 0)) *
                  share_for_vehicles(formation, angle);
    return (Gait){left <= 0 ? 0 : lesser(speed, ANCHOR_BRAKING * left + CREEP * cruise), turn};
}

bool anchor_advance(const Formations *formations, Formation *formation, float pace) {
    Gait gait = anchor_gait(formations, formation, pace);
    Vec facing = facing_of(formations, formation);
    float angle = angle_to_turn(formation->pose.heading, facing), turn = gait.turn;
    formation->speed = lesser(gait.speed, formation->speed + formation->gentlest / 2 * TICK_SECONDS);
    float reached = formation->travelled + formation->column.overrun + formation->speed * TICK_SECONDS;
    formation->travelled = clamp(reached, 0, track_length(formation));
    if (formation_is_narrowed(formation)) formation->column.overrun = reached - formation->travelled;
    if (formation->speed * greater(formation->column.strain, 1) > SLIGHT_SHARE * formation->slowest)
        formation->moved_tick = formations->orders->units->now.tick;
    bool aligned = fabsf(angle) <= greater(ALIGNED, fabsf(turn) * TICK_SECONDS) && pace > 0;
    formation->pose.heading =
        aligned ? facing
                : normalized(add_scaled(formation->pose.heading, right_of(formation->pose.heading),
                                        turn * TICK_SECONDS));
    Pose on_track = track_pose(formations, formation, formation->travelled);
    float left = track_length(formation) - formation->travelled;
    float shift = SIDESTEP_SHARE * formation->speed * TICK_SECONDS;
    formation->sidestep +=
        clamp(meeting_sidestep(formations, formation, on_track) - formation->sidestep, -shift, shift);
    formation->sidestep = clamp(formation->sidestep, -SIDESTEP_SHARE * left, SIDESTEP_SHARE * left);
    formation->pose.at = add_scaled(on_track.at, right_of(on_track.heading), formation->sidestep);
    return left <= 0 && aligned && is_zero(sub(facing, formation->end.heading));
}

// Formations pass each other side by side where there is room, and break ranks where there is none.
#include "sim/formation/meeting.h"

#include "sim/formation/column.h"
#include "sim/formation/room.h"

#define PASSING_RADII 3.5f
#define HEAD_ON (-0.7f) // cosine

#define RUN_UP 1.5f // times the way that it needs for its step aside

enum { PROBES = 8, FEW_FORMATIONS = 32 };

static float half_width_now(const Formation *formation) {
    return formation_is_narrowed(formation) ? formation->column.half_width : footprint_half_width(formation);
}

// Whether its flank is clear of the walls from its rear to as far ahead as it needs to step back.
static bool has_room_aside(const Formations *formations, const Formation *formation, float aside) {
    const Walls *walls = formation_walls(formations, formation);
    const Box *footprint = &formation->footprint;
    float flank = aside + (aside > 0 ? footprint->high.x : footprint->low.x),
          stretch = footprint->high.y + fabsf(aside) / SIDESTEP_SHARE;
    Vec before = vec(0, 0);
    for (int probe = 0; probe <= PROBES; probe++) {
        Pose pose = track_pose(formations, formation, formation->travelled + stretch * (float)probe / PROBES);
        Vec edge = pose_place(pose, vec(flank, 0));
        if (probe ? !formation_sees(formations, formation, before, edge, formation->radius)
                  : walls_contain(walls, edge) || !walls_passable(walls, pose.at, edge, formation->radius))
            return false;
        before = edge;
    }
    return true;
}

// Two formations concern each other only if these overlap.
static Box ground_minded(const Formation *formation, Pose pose) {
    float flank = greater(footprint_half_width(formation), half_width_now(formation)) +
                  PASSING_RADII * formation->radius,
          ahead =
              greater(formation->footprint.high.y + RUN_UP * flank / SIDESTEP_SHARE,
                      formation->travelled - formation_rear(formation) - formation->footprint.low.y + flank);
    return box_around(pose.at, ahead + flank + fabsf(formation->sidestep) + formation->speed * TICK_SECONDS);
}

static Box box_of_live(const void *context, uint32_t index) {
    const Formations *formations = context;
    const Formation *formation = &formations->list.at[formations->live.at[index]];
    return formation->finished ? box_around(formation->pose.at, 0)
                               : ground_minded(formation, formation->pose);
}

void meetings_index(Formations *formations) {
    bool any_march = false;
    for (uint32_t i = 0; i < formations->live.count && !any_march; i++)
        any_march = !formations->list.at[formations->live.at[i]].finished;
    formations->has_meetings = any_march && formations->live.count > FEW_FORMATIONS &&
                               box_tree_build(&formations->meetings, formations->orders->memory,
                                              formations->live.count, box_of_live, formations);
}

// False if the two do not meet. A column keeps to its track, so the other takes the whole step.
static bool step_to_pass(const Formations *formations, const Formation *formation, Pose on_track,
                         uint32_t index, float *needed) {
    const Formation *other = &formations->list.at[formations->live.at[index]];
    if (!formation_is_running(other) || other->finished ||
        dot(other->pose.heading, on_track.heading) > HEAD_ON ||
        !layer_ranges_meet(formation_layers(formations, formation), formation_layers(formations, other)))
        return false;
    Vec offset = sub(other->pose.at, on_track.at);
    float apart = footprint_half_width(formation) + half_width_now(other) +
                  PASSING_RADII * greater(formation->radius, other->radius);
    float along = dot(offset, on_track.heading), aside = cross(on_track.heading, offset) + other->sidestep;
    float depth = formation->footprint.high.y + other->footprint.high.y,
          behind =
              formation->footprint.low.y + other->footprint.low.y + formation_rear(other) - other->travelled;
    if (fabsf(aside) >= apart || along < behind - PASSING_RADII * formation->radius ||
        along > depth + RUN_UP * apart / SIDESTEP_SHARE)
        return false;
    *needed =
        (aside < apart / 3 ? apart + aside : aside - apart) / (formation_is_narrowed(other) ? 1.0f : 2.0f);
    return true;
}

// Of several, the youngest counts.
float meeting_sidestep(const Formations *formations, const Formation *formation, Pose on_track) {
    if (formation_is_narrowed(formation)) return 0;
    float needed = 0;
    if (formations->has_meetings) {
        BoxWalk walk;
        box_walk_box(&walk, &formations->meetings, ground_minded(formation, on_track));
        for (uint32_t index, youngest = 0; box_walk_next(&walk, &index);)
            if (index >= youngest && step_to_pass(formations, formation, on_track, index, &needed))
                youngest = index;
    } else {
        for (uint32_t i = 0; i < formations->live.count; i++)
            step_to_pass(formations, formation, on_track, i, &needed);
    }
    return needed != 0 && has_room_aside(formations, formation, needed) ? needed : 0;
}

// Each tick looks at one spot of the ground ahead.
bool meeting_has_no_room(const Formations *formations, const Formation *formation) {
    const Field *field = formations->orders->field;
    const Units *units = formations->orders->units;
    float along = column_head(formation) +
                  2 * LOOK_RADII * formation->radius * (float)(units->now.tick % PROBES) / PROBES;
    if (along > track_length(formation)) return false;
    Pose probe = column_spine(formations, formation, along);
    for (uint32_t index = field_flows_at(field, formation_layers(formations, formation).first, probe.at);
         index != NONE; index = field_next_flow(field, index)) {
        const Flow *flow = &field->flows.at[index];
        if (field_company(field, flow) < LEAST_CROWD ||
            dot(normalized(flow_velocity(flow)), probe.heading) > ONCOMING ||
            units->journey.at[flow->unit].order == formation_row(formations, formation))
            continue;
        const Formation *other = formations_of_unit(formations, flow->unit);
        if (other && formation_is_narrowed(other) && formation_is_narrowed(formation)) return true;
        float needed = half_width_now(formation) + formation->radius +
                       stream_reach(&field->streams.at[flow->stream], right_of(probe.heading));
        if (ground_width(formations, formation, along, 2 * needed) < 2 * needed) return true;
    }
    return false;
}

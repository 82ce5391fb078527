// Formations pass each other side by side where there is room, and break ranks where there is none.
#include "sim/formation/meeting.h"

#include "sim/formation/column.h"
#include "sim/formation/room.h"

#define PASSING_RADII 3.5f
#define HEAD_ON (-0.7f) // cosine

enum { PROBES = 8 };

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

// A column keeps to its track, so the other takes the whole step.
float meeting_sidestep(const Formations *formations, const Formation *formation, Pose on_track) {
    float needed = 0;
    for (uint32_t i = 0; i < formations->live.count && !formation_is_narrowed(formation); i++) {
        const Formation *other = &formations->list.at[formations->live.at[i]];
        if (!formation_is_running(other) || other->finished ||
            dot(other->pose.heading, on_track.heading) > HEAD_ON ||
            !layer_ranges_meet(formation_layers(formations, formation), formation_layers(formations, other)))
            continue;
        Vec offset = sub(other->pose.at, on_track.at);
        float apart = footprint_half_width(formation) + half_width_now(other) +
                      PASSING_RADII * greater(formation->radius, other->radius);
        float along = dot(offset, on_track.heading),
              aside = cross(on_track.heading, offset) + other->sidestep;
        float depth = formation->footprint.high.y + other->footprint.high.y,
              behind = formation->footprint.low.y + other->footprint.low.y + formation_rear(other) -
                       other->travelled;
        if (fabsf(aside) >= apart || along < behind - PASSING_RADII * formation->radius ||
            along > depth + 1.5f * apart / SIDESTEP_SHARE)
            continue;
        needed = (aside < apart / 3 ? apart + aside : aside - apart) /
                 (formation_is_narrowed(other) ? 1.0f : 2.0f);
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
         index != NONE; index = field->flows.at[index].next) {
        const Flow *flow = &field->flows.at[index];
        if (flow->stream == NONE || field->streams.at[flow->stream].count < LEAST_CROWD ||
            dot(normalized(flow->velocity), probe.heading) > ONCOMING ||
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

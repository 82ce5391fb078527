// Keeps a queue clear of the way out of its mouth: a wedge along the direction in which the others leave.
// Whole rows of the queue shift together, so those on the inside need not push those on the outside.
#include "sim/traffic/queue.h"

#define WEDGE_SLOPE 0.2f
#define WEDGE_ALLOWANCE_RADII 0.6f
#define ROW_RADII 5.0f
#define SHIFT_RATE 4.0f      // speed for each unit of intrusion
#define SHIFT_SHARE 0.6f     // of its speed, at most
#define LEAST_INTRUSION 0.3f // radii
#define BACKWARD (-0.3f)     // cosine
#define ROOM_RADII 3.0f

enum { ROWS = 32 };

typedef struct Wedge {
    const Queue *queue;
    Vec apex, axis;
    float half_width; // at the apex
    float flank;
    uint32_t first_out;
} Wedge;

typedef struct Standpoint {
    int row, flank; // row -1: not concerned
    float intrusion;
} Standpoint;

typedef struct Row {
    float intrusion, width; // the deepest, and the room that the row's bodies take side by side
} Row;

// The queue's right is the left of those who leave.
static Vec sideways(const Wedge *wedge, float flank) {
    return scale(right_of(wedge->axis), -flank);
}

static Standpoint standpoint(const Wedge *wedge, uint32_t place) {
    const Queue *queue = wedge->queue;
    const Units *units = queue->orders->units;
    const Passage *passage = queue_passage(queue, place);
    uint32_t unit = queue_unit(queue, place);
    Vec offset = sub(units->position.at[unit], wedge->apex);
    float along = dot(offset, wedge->axis), right = dot(offset, sideways(wedge, 1));
    float row = along / (ROW_RADII * queue->radius);
    if (passage->phase != PHASE_IN_SIGHT || passage->admitted || along < 0 || row >= ROWS)
        return (Standpoint){.row = -1};
    float flank = wedge->flank != 0 ? wedge->flank : right < 0 ? -1.0f : 1.0f;
    float edge =
        wedge->half_width + WEDGE_SLOPE * along + (1 + WEDGE_ALLOWANCE_RADII) * units->radius.at[unit];
    // One that comes from well beyond the wrong side would only cross the way out early, and by a long way
    // round.
    if (flank * right < -2 * edge ||
        (flank * right < 0 && dot(sideways(wedge, flank), units->preferred.at[unit]) <
                                  BACKWARD * length(units->preferred.at[unit])))
        return (Standpoint){.row = -1};
    return (Standpoint){(int)row, flank > 0, edge - flank * right};
}

static bool flank_has_room(const Wedge *wedge, float flank) {
    const Queue *queue = wedge->queue;
    Vec on_axis = add_scaled(wedge->apex, wedge->axis, 2 * wedge->half_width + ROW_RADII * queue->radius);
    Vec aside = add_scaled(on_axis, sideways(wedge, flank), wedge->half_width + ROOM_RADII * queue->radius);
    const Walls *walls = &queue->orders->nav->walls;
    return walls_passable(walls, on_axis, aside, 0) &&
           walls_clearance(walls, aside, queue->radius) >= queue->radius;
}

static void shift(const Wedge *wedge, uint32_t place, Standpoint point, float intrusion) {
    Units *units = wedge->queue->orders->units;
    uint32_t unit = queue_unit(wedge->queue, place);
    Vec aside = sideways(wedge, point.flank ? 1.0f : -1.0f), desired = units->regulated.at[unit];
    float speed = length(units->preferred.at[unit]), radius = units->radius.at[unit];
    Vec reach = add_scaled(units->position.at[unit], aside, radius);
    if (units->clearance.at[unit] < radius &&
        walls_clearance(&wedge->queue->orders->nav->walls, reach, radius) < radius)
        return;
    // It stops closing on the way out before it starts to leave it, so its path has no kink.
    float outward = dot(desired, aside), excess = intrusion - LEAST_INTRUSION * radius;
    float wanted = excess > 0 ? lesser(SHIFT_RATE * excess, SHIFT_SHARE * speed)
                              : outward * (1 - intrusion / (LEAST_INTRUSION * radius));
    if (wanted <= outward) return;
    units->regulated.at[unit] = at_most(add_scaled(desired, aside, wanted - outward), speed);
    queue_note_wait(wedge->queue, unit, wedge->first_out, units->progress.at[wedge->first_out].served_tick,
                    wedge->queue->hold > 0 ? MUSTER_REASON_GATE_OTHER_SIDE : MUSTER_REASON_GATE_QUEUE);
}

void queue_stand_aside(const Queue *queue, Vec way_out, float flank) {
    const GateSide *oncoming = &queue_flow(queue)->sides[!queue->side];
    const Units *units = queue->orders->units;
    // In lanes the others use the rest of the mouth, and in turns all of it.
    float low = flank < 0 ? queue->high : -queue->mouth.half_width,
          high = flank > 0 ? queue->low : queue->mouth.half_width;
    Wedge wedge = {queue,
                   add_scaled(queue->mouth.middle, right_of(queue->mouth.inward), (low + high) / 2),
                   is_zero(way_out) ? scale(queue->mouth.inward, -1) : way_out,
                   lesser((high - low) / 2, PITCH_RADII * oncoming->radius *
                                                sqrtf((float)(1 + oncoming->count + oncoming->users)) / 2),
                   flank,
                   oncoming->first};
    if (flank == 0 && flank_has_room(&wedge, 1) != flank_has_room(&wedge, -1))
        wedge.flank = flank_has_room(&wedge, 1) ? 1 : -1;
    Row rows[2][ROWS] = {0};
    for (uint32_t place = 0; place < queue->count; place++) {
        Standpoint point = standpoint(&wedge, place);
        if (point.row < 0) continue;
        Row *row = &rows[point.flank][point.row];
        row->intrusion = greater(row->intrusion, point.intrusion);
        row->width += 2 * squared(PITCH_RADII * units->radius.at[queue_unit(queue, place)]) /
                      (ROW_RADII * queue->radius);
    }
    for (uint32_t place = 0; place < queue->count; place++) {
        Standpoint point = standpoint(&wedge, place);
        if (point.row < 0) continue;
        const Row *row = &rows[point.flank][point.row];
        // Near the mouth, one that may come on needs only to keep out of the way itself.
        bool coming =
            queue->hold == 0 && queue_passage(queue, place)->distance < 2 * ROW_RADII * queue->radius;
        float intrusion = coming ? point.intrusion : lesser(row->intrusion, point.intrusion + row->width);
        if (intrusion > 0) shift(&wedge, place, point, intrusion);
    }
}

// Keeps a queue clear of the way out of its mouth: a wedge along the direction in which the others leave.
// Whole rows of the queue shift together, so those on the inside need not push those on the outside.
#include "sim/gates/queue.h"

enum { ROWS = 32 };

typedef struct Wedge {
    const Queue *queue;
    Vec apex, axis, right; // the last is the queue's own
    float half_width;      // at the apex
    float row_depth;
    uint32_t passing; // how many at the front will be through before the other side has its turn
    float flank;      // 1 for the right, -1 for the left, 0 for whichever is nearer to each unit
} Wedge;

typedef struct Standpoint {
    int row, flank; // row -1: not concerned
    float intrusion;
} Standpoint;

static Standpoint standpoint(const Wedge *wedge, const Ticket *ticket) {
    const Units *units = wedge->queue->orders->units;
    Vec offset = sub(units->position.at[ticket->unit], wedge->apex);
    float along = dot(offset, wedge->axis), right = dot(offset, wedge->right);
    float flank = wedge->flank != 0 ? wedge->flank : right < 0 ? -1.0f : 1.0f;
    float edge =
        wedge->half_width + WEDGE_SLOPE * along + (1 + 2 * SLACK_RADII) * units->radius.at[ticket->unit];
    bool walks_up = wedge->queue->hold == 0 &&
                    (ticket->ahead < wedge->passing || units_ticks_stuck(units, ticket->unit) > STUCK_TICKS ||
                     (ticket->pace >= units->top_speed.at[ticket->unit] &&
                      ticket->distance > LOOK_RADII * units->radius.at[ticket->unit]));
    // One that comes from well beyond the wrong side would only cross the way out early.
    if (ticket->phase != PHASE_IN_SIGHT || ticket->admitted || walks_up || along < 0 ||
        along >= ROWS * wedge->row_depth || flank * right < -2 * edge)
        return (Standpoint){.row = -1};
    return (Standpoint){(int)(along / wedge->row_depth), flank > 0, edge - flank * right};
}

static bool flank_has_room(const Wedge *wedge, float flank, float radius) {
    Vec on_axis = add_scaled(wedge->apex, wedge->axis, 2 * wedge->half_width + wedge->row_depth);
    Vec aside = add_scaled(on_axis, wedge->right, flank * (wedge->half_width + NEAR_RADII * radius));
    const Queue *queue = wedge->queue;
    return queue->count &&
           walls_passable(orders_walls(queue->orders, queue_ticket(queue, 0)->unit), on_axis, aside, 0);
}

static void shift(const Wedge *wedge, Ticket *ticket, int flank, float intrusion) {
    const Queue *queue = wedge->queue;
    const Units *units = queue->orders->units;
    Vec aside = scale(wedge->right, flank ? 1.0f : -1.0f);
    float radius = units->radius.at[ticket->unit];
    if (intrusion > 0 && units->clearance.at[ticket->unit] < radius &&
        walls_clearance(orders_walls(queue->orders, ticket->unit),
                        add_scaled(units->position.at[ticket->unit], aside, radius), radius) < radius)
        intrusion = 0;
    ticket->aside =
        scale(aside, clamp(BRAKING * intrusion, 0.01f, STEEPEST * units->top_speed.at[ticket->unit]));
    ticket->waits_for = fresher_of(units, ticket->waits_for, queue->state->sides[!(queue->number % 2)].first);
    ticket->reason = queue->hold > 0 ? MUSTER_REASON_GATE_OTHER_SIDE : MUSTER_REASON_GATE_QUEUE;
}

// It counts on half of the time, which leaves the others the rest to get out of the way.
static uint32_t passing_in_this_turn(const Queue *queue, const GateSide *oncoming) {
    const Units *units = queue->orders->units;
    const GateSide *own = &queue->state->sides[queue->number % 2];
    uint32_t waited = oncoming->waits_since == NONE ? 0 : units->now.tick + 1 - oncoming->waits_since;
    float seconds = units->settings->gate_turn - (float)waited * TICK_SECONDS;
    return (uint32_t)greater(seconds / 2 * own->speed / headway(queue->gate->width, own->radius), 0);
}

void queue_stand_aside(const Queue *queue, Vec way_out) {
    const GateSide *oncoming = &queue->state->sides[!(queue->number % 2)];
    float radius = queue->state->sides[queue->number % 2].radius;
    bool lanes = queue->state->sharing == MUSTER_SHARING_LANES;
    // In lanes the others use their half of the mouth, and in turns all of it.
    float half_width = queue->mouth.half_width / (lanes ? 2.0f : 1.0f);
    Vec axis = is_zero(way_out) ? scale(queue->mouth.inward, -1) : way_out;
    Wedge wedge = {
        queue,
        add_scaled(queue->mouth.middle, right_of(queue->mouth.inward), half_width - queue->mouth.half_width),
        axis,
        scale(right_of(axis), -1),
        lesser(half_width,
               PITCH_RADII * oncoming->radius * sqrtf((float)(1 + oncoming->count + oncoming->users)) / 2),
        2 * PITCH_RADII * radius,
        lanes ? 0 : passing_in_this_turn(queue, oncoming),
        lanes};
    if (!lanes) wedge.flank = (float)(flank_has_room(&wedge, 1, radius) - flank_has_room(&wedge, -1, radius));
    struct {
        float intrusion, width; // the deepest, and the room that the row's bodies take side by side
    } rows[2][ROWS] = {0};
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t place = 0; place < queue->count; place++) {
            Ticket *ticket = queue_ticket(queue, place);
            Standpoint point = standpoint(&wedge, ticket);
            if (point.row < 0) continue;
            float *deepest = &rows[point.flank][point.row].intrusion,
                  *width = &rows[point.flank][point.row].width;
            // Near the mouth, one that may come on needs only to keep out of the way itself.
            bool coming = queue->hold == 0 && ticket->distance < 2 * wedge.row_depth;
            float intrusion = coming ? point.intrusion : lesser(*deepest, point.intrusion + *width);
            if (pass && intrusion > (queue->hold > 0 ? -radius / 2 : 0))
                shift(&wedge, ticket, point.flank, intrusion);
            if (pass) continue;
            *deepest = greater(*deepest, point.intrusion);
            *width += PITCH_RADII * radius;
        }
}

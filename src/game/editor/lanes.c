// Which entry is in which lane, and where it all is on the screen.
#include "game/editor/lanes.h"

#define HEAD_HEIGHT 38.0F
#define INSET 6.0F
#define NAMES_WIDTH 104.0F
#define ZOOM_WIDTH 84.0F
#define END_ROOM (MARK_REACH + 5) // for a mark at either end of the stretch in view
#define LEAST_LABEL_POINTS 56.0
#define FAN_POINTS 19.0F       // between marks of one tick
#define FOLDED_FAN_POINTS 5.0F // with every lane in one, a wide fan would pass for later times
#define WINDOW_POINTS_PER_LANE 150.0F

enum { FEWEST_LANES = 4, MOST_LANES = 10, MOST_FANNED = 8 };

static int first_door_lane(const scenario *plan) {
    return (int)plan->groups.count;
}

static int last_lane(const scenario *plan) {
    return (int)(plan->groups.count + plan->doors.count);
}

int lane_of(const scenario *plan, const scenario_event *event) {
    if (event->command.verb == MUSTER_DO_SPAWN) return (int)event->command.block.tag;
    if (event->members.group_count > 0) return (int)event->members.groups[0];
    return event->door ? first_door_lane(plan) + (int)event->door - 1 : last_lane(plan);
}

bool lane_has(const scenario *plan, int lane, const scenario_event *event) {
    for (uint32_t i = 0; i < event->members.group_count; i++)
        if ((int)event->members.groups[i] == lane) return true;
    return lane == EVERY_LANE || lane == lane_of(plan, event);
}

int lane_count(const scenario *plan) {
    for (uint32_t i = 0; i < plan->event_count; i++)
        if (lane_of(plan, &plan->script[i]) == last_lane(plan)) return last_lane(plan) + 1;
    return last_lane(plan);
}

const char *lane_name(const scenario *plan, int lane) {
    if (lane >= last_lane(plan)) return "All else";
    if (lane >= first_door_lane(plan)) return plan->doors.names[lane - first_door_lane(plan)];
    return plan->groups.names[lane][0] ? plan->groups.names[lane] : "No group";
}

colour lane_colour(const scenario *plan, int lane) {
    if (lane >= last_lane(plan)) return COLOUR_MUTED;
    return lane >= first_door_lane(plan) ? COLOUR_DOOR : plan_group_colour(plan, (uint32_t)lane);
}

// It goes by the window and not by the script, so that no edit moves the map.
static int lanes_in_view(const editor *ed) {
    int room = floor_int(canvas_bounds(&ed->screen->frame).height / WINDOW_POINTS_PER_LANE);
    return ed->script.is_unfolded ? clamp_int(room, FEWEST_LANES, MOST_LANES) : 0;
}

float lanes_height(const editor *ed) {
    return HEAD_HEIGHT + (ed->script.is_unfolded ? (float)lanes_in_view(ed) * LANE_HEIGHT + INSET : 0);
}

lane_places lanes_places(const editor *ed) {
    box rest = ed->places.time_line;
    cut_left(&rest, INSET);
    cut_right(&rest, INSET);
    box head = cut_top(&rest, HEAD_HEIGHT);
    rest.height = (float)lanes_in_view(ed) * LANE_HEIGHT;
    lane_places places = {cut_left(&head, NAMES_WIDTH), .names = cut_left(&rest, NAMES_WIDTH)};
    places.zoom = cut_right(&head, ZOOM_WIDTH);
    places.ruler = head;
    places.lanes = rest;
    return places;
}

int lanes_first_shown(const editor *ed) {
    return clamp_int(round_int(ed->script.first_lane), 0,
                     greater_int(lane_count(ed->work.plan) - lanes_in_view(ed), 0));
}

int lanes_end_shown(const editor *ed) {
    return lesser_int(lanes_first_shown(ed) + lanes_in_view(ed), lane_count(ed->work.plan));
}

box lane_box(const editor *ed, int lane) {
    lane_places places = lanes_places(ed);
    if (lane == EVERY_LANE) return cut_bottom(&places.ruler, LANE_HEIGHT);
    cut_top(&places.lanes, (float)(lane - lanes_first_shown(ed)) * LANE_HEIGHT);
    return cut_top(&places.lanes, LANE_HEIGHT);
}

static double points_per_second(const editor *ed) {
    return (double)greater(lanes_places(ed).ruler.width - 2 * END_ROOM, 1) / ed->script.span_seconds;
}

float lanes_x_of(const editor *ed, double seconds) {
    const double far_off = 1e5;
    double along = (seconds - ed->script.first_second) * points_per_second(ed);
    return lanes_places(ed).ruler.x + END_ROOM + (float)fmin(fmax(along, -far_off), far_off);
}

double lanes_seconds_at(const editor *ed, float x) {
    return ed->script.first_second +
           (double)(x - lanes_places(ed).ruler.x - END_ROOM) / points_per_second(ed);
}

ruler_steps lanes_ruler(const editor *ed) {
    static const ruler_steps STEPS[] = {{0.5, 0.1}, {1, 0.25}, {2, 0.5},  {5, 1},      {10, 1},      {30, 5},
                                        {60, 10},   {300, 30}, {900, 60}, {3600, 600}, {21600, 3600}};
    int row = 0;
    while (row + 1 < COUNT_OF(STEPS) && STEPS[row].labelled * points_per_second(ed) < LEAST_LABEL_POINTS)
        row++;
    return STEPS[row];
}

int lane_marks(const editor *ed, int lane, lane_mark marks[MOST_MARKS]) {
    const scenario *plan = ed->work.plan;
    box area = lane_box(ed, lane);
    float fan = lane == EVERY_LANE ? FOLDED_FAN_POINTS : FAN_POINTS;
    int count = 0, fanned = 0;
    for (uint32_t i = 0; i < plan->event_count && count < MOST_MARKS; i++) {
        const scenario_event *event = &plan->script[i];
        if (!lane_has(plan, lane, event)) continue;
        fanned = count > 0 && marks[count - 1].event->tick == event->tick ? fanned + 1 : 0;
        float x = lanes_x_of(ed, entry_seconds(event)) + fan * (float)lesser_int(fanned, MOST_FANNED);
        if (x < area.x || x > box_right(area)) continue;
        // Of those that would hide each other, the last is kept: there may be thousands.
        if (count > 0 &&
            fabsf(x - marks[count - 1].centre.x) < lesser(area.width / (MOST_MARKS - 2), fan - 1) &&
            marks[count - 1].event->entry + 1 != ed->script.chosen)
            count--;
        marks[count++] = (lane_mark){event, {x, box_centre(area).y}};
    }
    return count;
}

bool lanes_mark_at(const editor *ed, vec point, lane_mark *found) {
    int lane = EVERY_LANE;
    if (ed->script.is_unfolded)
        lane = lanes_first_shown(ed) + floor_int((point.y - lanes_places(ed).lanes.y) / LANE_HEIGHT);
    bool is_shown = !ed->script.is_unfolded || (lane >= lanes_first_shown(ed) && lane < lanes_end_shown(ed));
    if (!is_shown || !box_contains(lane_box(ed, lane), point)) return false;
    lane_mark marks[MOST_MARKS];
    float nearest = MARK_REACH;
    for (int i = lane_marks(ed, lane, marks); i-- > 0;) {
        if (fabsf(marks[i].centre.x - point.x) >= nearest) continue;
        nearest = fabsf(marks[i].centre.x - point.x);
        *found = marks[i];
    }
    return nearest < MARK_REACH;
}

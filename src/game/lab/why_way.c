// A unit's way in plain sentences: its ribbon and lane, the parked crowd that it skirts, and its stream.
#include "game/lab/why.h"
#include "game/ui/controls.h"

#define EDGE_SHARE 0.15F // of a ribbon's width, on either side
#define SIDE_SHARE 0.4F

// Each part keeps this much room, so that the rows below seldom move as the words change.
enum { RIBBON_LINES = 3, STREAM_LINES = 2, MOST_TURNS = 64 };

static const char *lane_words(float share) {
    if (share < SIDE_SHARE) return share < EDGE_SHARE ? "on the far left" : "left of the middle";
    if (share > 1 - SIDE_SHARE) return share > 1 - EDGE_SHARE ? "on the far right" : "right of the middle";
    return "in the middle";
}

static phrase ribbon_words(const muster_lane *lane) {
    phrase members = phrase_count(lane->members);
    if (lane->branch_count < 2) return phrase_of("the ribbon of %s units", members.text);
    return phrase_of("branch %u of %u (%s units)", lane->branch + 1, lane->branch_count, members.text);
}

static phrase width_words(const muster_lane *lane, float radius) {
    int bodies = round_int(lane->width / (2 * radius));
    const char *limit = lane->is_narrowed ? ", which is all the room there is" : "";
    if (bodies < 2) return phrase_of("Here the crowd is in single file%s.", limit);
    return phrase_of("Here the crowd is about %d bodies wide%s.", bodies, limit);
}

static phrase ribbon_sentences(const muster_world *world, muster_unit_id id, const muster_unit_info *unit) {
    muster_lane lane;
    muster_slot_info slot;
    if (!muster_inspect_lane(world, id, &lane))
        return phrase_of(muster_slot_read(world, id, &slot) == MUSTER_OK
                             ? "It makes for its slot, and walks no ribbon."
                             : "It walks a route of its own, and no ribbon.");
    phrase ribbon = ribbon_words(&lane);
    if (lane.is_joining) return phrase_of("It is on its way to join %s.", ribbon.text);
    if (lane.is_in_ranks) return phrase_of("It marches in the ranks of %s.", ribbon.text);
    return phrase_of("It walks %s, in a lane %s. %s", ribbon.text, lane_words(lane.share),
                     width_words(&lane, unit->radius).text);
}

static bool skirts_parked(const muster_world *world, muster_unit_id id, float radius) {
    vec points[MOST_TURNS];
    uint32_t count = muster_route_read(world, id, points, MOST_TURNS);
    return muster_inspect_skirts_parked(world, points, count, radius);
}

static phrase dodge_words(const muster_passing *passing) {
    const char *side = passing->veer > 0 ? "right" : "left";
    int percent = round_int(100 * passing->pace);
    if (passing->stops_for.serial)
        return phrase_of(", and stops for the stream of unit %u to cross", passing->stops_for.serial - 1);
    if (passing->is_in_band) return phrase_of(", and keeps to a band to pass an oncoming stream");
    if (passing->veer != 0 && passing->pace < 1)
        return phrase_of(", and veers %s and slows to %d%% for another stream", side, percent);
    if (passing->veer != 0) return phrase_of(", and veers %s to pass another stream", side);
    if (passing->pace < 1) return phrase_of(", and slows to %d%% to let another stream by", percent);
    if (passing->keeps_right) return phrase_of(", and keeps right for somebody who comes the other way");
    return phrase_of("%s", passing->rounds_obstacle ? ", and flows round a small obstacle" : "");
}

static phrase stream_sentence(const muster_world *world, muster_unit_id id) {
    muster_passing passing;
    muster_stream stream;
    if (!muster_inspect_passing(world, id, &passing) ||
        !muster_inspect_stream(world, passing.stream, &stream))
        return phrase_of("It is in no stream.");
    if (stream.count == 1) return phrase_of("It moves alone%s.", dodge_words(&passing).text);
    return phrase_of("It moves in a stream of %s%s.", phrase_count(stream.count).text,
                     dodge_words(&passing).text);
}

static void draw_sentences(ui *widgets, box *rest, int least_lines, const char *text) {
    float height = draw_paragraph(widgets->target, widgets->faces, *rest, TEXT_SMALL, COLOUR_TEXT, text);
    cut_top(rest, greater(height, (float)least_lines * text_line_height(TEXT_SMALL)) + 2);
}

void why_way_draw(ui *widgets, const muster_world *world, box *rest, muster_unit_id id) {
    muster_unit_info unit;
    if (muster_unit_read(world, id, &unit) != MUSTER_OK || !unit.has_goal ||
        (unit.state != MUSTER_MOVING && unit.state != MUSTER_QUEUED))
        return;
    ui_heading(widgets, rest, "ITS WAY");
    const char *skirt = skirts_parked(world, id, unit.radius) ? " Its route goes round a parked crowd." : "";
    draw_sentences(widgets, rest, RIBBON_LINES,
                   phrase_of("%s%s", ribbon_sentences(world, id, &unit).text, skirt).text);
    draw_sentences(widgets, rest, STREAM_LINES, stream_sentence(world, id).text);
}

// The time line: the run so far with its marks, the present tick, and the span for a GIF.
#include "game/hud/panels.h"
#include "game/session/seek.h"

#define TIME_WIDTH 58.0F
#define LEAST_WORDY_WIDTH 800.0F // a narrower panel needs the room for its track
#define MARK_REACH 4.0F
#define MOST_ORDERS_TO_COME 1024U
#define LEAST_TICKS (10U * MUSTER_TICKS_PER_SECOND)

static const struct {
    const char *name;
    colour paint;
} MARKS[MARK_KIND_COUNT] = {[MARK_ORDER] = {"an order", COLOUR_INFO},
                            [MARK_STALL] = {"a stall", COLOUR_BAD},
                            [MARK_RELEASE] = {"a formation is released", COLOUR_WARNING},
                            [MARK_MAP_CHANGE] = {"the map changes", COLOUR_GATE}};

static uint32_t list_orders_to_come(const session *play, uint32_t ticks[MOST_ORDERS_TO_COME]) {
    uint32_t count = session_track_ticks(play, ticks, MOST_ORDERS_TO_COME);
    return count < MOST_ORDERS_TO_COME ? count : MOST_ORDERS_TO_COME;
}

// It doubles now and then, so that marks stand still in between.
static float ticks_on_track(const session *play) {
    uint32_t to_come[MOST_ORDERS_TO_COME], count = list_orders_to_come(play, to_come);
    uint32_t ticks = LEAST_TICKS;
    while (ticks < timeline_read(play).last || (count > 0 && ticks < to_come[count - 1])) ticks *= 2;
    return (float)ticks;
}

static box track_of(box widget) {
    return box_centred(widget, widget.width - 2 * UI_PADDING, widget.height);
}

static float x_of(box track, uint32_t tick, float ticks) {
    return track.x + track.width * (float)tick / ticks;
}

static const timeline_mark *mark_near(const session *play, box track, float x) {
    uint32_t count = 0;
    const timeline_mark *marks = timeline_marks(play, &count);
    const timeline_mark *nearest = NULL;
    float least = MARK_REACH;
    float ticks = ticks_on_track(play);
    for (uint32_t i = 0; i < count; i++) {
        float distance = fabsf(x_of(track, marks[i].tick, ticks) - x);
        if (distance >= least) continue;
        least = distance;
        nearest = &marks[i];
    }
    return nearest;
}

uint32_t time_line_tick_at(const session *play, box widget, float x, bool snaps) {
    box track = track_of(widget);
    const timeline_mark *mark = snaps ? mark_near(play, track, x) : NULL;
    if (mark) return mark->tick;
    float tick = saturate((x - track.x) / track.width) * ticks_on_track(play);
    return (uint32_t)lesser(roundf(tick), (float)timeline_read(play).last);
}

// Each kind has a shape of its own.
static void draw_mark(canvas *target, vec at, timeline_mark_kind kind) {
    colour paint = MARKS[kind].paint;
    float r = MARK_REACH;
    if (kind == MARK_ORDER) draw_disc(target, (vec){at.x, at.y - 10}, r - 0.5F, paint);
    if (kind == MARK_MAP_CHANGE) draw_box(target, box_around((vec){at.x, at.y - 10}, r - 1), paint);
    if (kind == MARK_STALL)
        draw_triangle(target, (vec){at.x, at.y + 6}, (vec){at.x + r, at.y + 13}, (vec){at.x - r, at.y + 13},
                      paint);
    if (kind == MARK_RELEASE) draw_ring(target, (vec){at.x, at.y + 10}, r - 1, 1.5F, paint);
}

// Hollow, until they have been given.
static void draw_orders_to_come(const session *play, canvas *target, box track, float ticks) {
    uint32_t to_come[MOST_ORDERS_TO_COME], count = list_orders_to_come(play, to_come);
    for (uint32_t i = 0; i < count; i++) {
        vec at = {x_of(track, to_come[i], ticks), box_centre(track).y - 10};
        draw_disc(target, at, MARK_REACH, COLOUR_PANEL);
        draw_ring(target, at, MARK_REACH - 0.5F, 1.5F, COLOUR_INFO);
    }
}

static void draw_track(const hud_state *hud, canvas *target, box track) {
    const session *play = runs_play(hud->runs);
    box bar = box_centred(track, track.width, 4);
    float ticks = ticks_on_track(play);
    tick_span span = hud->marked;
    if (span.last > span.first) {
        box area = box_between((vec){x_of(track, span.first, ticks), bar.y - 13},
                               (vec){x_of(track, span.last, ticks), bar.y + 17});
        draw_rounded(target, area, 3, colour_fade(COLOUR_INFO, 0.2F));
        draw_rounded_outline(target, area, 3, 1, colour_fade(COLOUR_INFO, 0.6F));
    }
    draw_rounded(target, bar, 2, COLOUR_RAISED);
    bar.width = x_of(track, timeline_read(play).last, ticks) - bar.x;
    draw_rounded(target, bar, 2, COLOUR_FAINT);
    bar.width = x_of(track, seek_tick(hud->runs), ticks) - bar.x;
    draw_rounded(target, bar, 2, COLOUR_ACCENT);
    uint32_t count = 0;
    const timeline_mark *marks = timeline_marks(play, &count);
    float drawn[MARK_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        float x = x_of(track, marks[i].tick, ticks);
        if (x - drawn[marks[i].kind] < 2) continue;
        drawn[marks[i].kind] = x;
        draw_mark(target, (vec){x, box_centre(bar).y}, marks[i].kind);
    }
    draw_orders_to_come(play, target, track, ticks);
    vec head = {box_right(bar), box_centre(bar).y};
    draw_disc(target, head, 7.5F, COLOUR_PANEL);
    draw_disc(target, head, 6, hud->runs->seek.is_on ? COLOUR_MUTED : COLOUR_ACCENT);
}

void time_line_draw(const hud_state *hud, ui *widgets) {
    const session *play = runs_play(hud->runs);
    ui_panel(widgets, hud->viewport->places.time_line);
    box row = box_grow(hud->viewport->places.time_line, -5);
    bool is_wordy = row.width >= LEAST_WORDY_WIDTH;
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(ACTION_STEP_BACK, 0, ICON_STEP_BACK, NULL));
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(ACTION_STEP, 1, ICON_STEP, NULL));
    ui_button_add(widgets, &row, ALIGN_RIGHT,
                  action_button(ACTION_SAVE_SCENARIO, 0, ICON_NONE, is_wordy ? "Save as scenario" : "Save"));
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_SAVE_GIF, 0, ICON_NONE, "GIF"));
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_UNDO, 1, ICON_UNDO, NULL));
    if (!runs_are_split(hud->runs)) {
        ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_SPLIT, 2, ICON_SPLIT, NULL));
        ui_button_add(widgets, &row, ALIGN_RIGHT,
                      action_button(ACTION_REPEAT, 0, ICON_NONE, is_wordy ? "Play again" : "Again"));
    }
    draw_text(widgets->target, widgets->faces, cut_right(&row, TIME_WIDTH), TEXT_SMALL, ALIGN_CENTRE,
              COLOUR_MUTED, phrase_ticks(timeline_read(play).last).text);
    box track = track_of(row);
    const timeline_mark *mark = mark_near(play, track, widgets->pointer.x);
    phrase tip = mark ? phrase_of("%s: %s", phrase_ticks(mark->tick).text, MARKS[mark->kind].name)
                      : phrase_of("Drag to rewind. Right-drag to mark a span for a GIF");
    if (ui_region_add(widgets, row, (action_request){ACTION_SCRUB, 0}, tip.text))
        widgets->tip.subject = (box){widgets->pointer.x, row.y, 0, row.height};
    draw_track(hud, widgets->target, track);
}

phrase time_line_hint(const hud_state *hud) {
    const run_state *runs = hud->runs;
    track_counts orders = session_track_counts(runs_play(runs));
    phrase skipped = orders.skipped ? phrase_of(", %u skipped", orders.skipped) : (phrase){{0}};
    if (runs->is_unlinked)
        return phrase_of("An order changes only the side that you give it on. The other keeps its course.");
    if (runs->clock.paused && timeline_is_past(runs_play(runs)))
        return phrase_of(
            orders.to_come
                ? "Rewound. Another mode or tuning keeps your later orders; a new order branches off."
                : "Rewound. {pause} plays on; an order takes a new course.");
    if (orders.to_come)
        return phrase_of("Your orders play again: %u to come%s. A new order branches off.", orders.to_come,
                         skipped.text);
    if (runs_are_split(runs) && !runs->level.waits_for_order)
        return phrase_of("Both sides get your orders%s. Change one's mode or tuning, then Play again.",
                         skipped.text);
    return (phrase){{0}};
}

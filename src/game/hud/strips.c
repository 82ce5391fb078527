// State strips: for each recent order, how many members were in each state over time.
#include "game/hud/panels.h"
#include "game/view/marks.h"

#define MOST_STRIPS 3
#define MOST_STRIP_HEIGHT 22.0F
#define LEAST_STRIP_HEIGHT 11.0F
#define PADDING 4.0F
#define KEY_HEIGHT 18.0F
#define LIFE_HEIGHT 16.0F
#define GAP 3.0F
#define NAME_WIDTH 152.0F
#define TIME_WIDTH 50.0F
#define OUTCOME_WIDTH 10.0F
#define LEAST_SPAN_TICKS (5 * MUSTER_TICKS_PER_SECOND)

// Done at the bottom and trouble at the top, so that each grows from its own edge.
static const muster_state STACK[MUSTER_STATE_COUNT] = {
    MUSTER_ARRIVED, MUSTER_YIELDING, MUSTER_MOVING,  MUSTER_JUMPING, MUSTER_QUEUED,  MUSTER_PLANNING,
    MUSTER_IDLE,    MUSTER_HOLDING,  MUSTER_WAITING, MUSTER_BLOCKED, MUSTER_STALLED,
};

void draw_state_shares(canvas *target, box area, const state_counts *counts, bool is_upright) {
    // On whole pixels, or rounding would fray the far end.
    area = canvas_points(target, canvas_snap(target, area));
    float each = (is_upright ? area.height : area.width) / greater((float)state_counts_total(counts), 1);
    for (int i = 0; i < MUSTER_STATE_COUNT; i++) {
        float length = each * (float)counts->of[STACK[i]];
        if (length > 0)
            draw_box(target, is_upright ? cut_bottom(&area, length) : cut_left(&area, length),
                     colour_mix(state_colour(STACK[i]), COLOUR_PANEL, 0.14F));
    }
}

static void draw_strip(ui *widgets, const scene *view, box row, const order_story *story, float span_ticks) {
    box name = cut_left(&row, NAME_WIDTH);
    order_title_draw(widgets, view, &name, TEXT_SMALL_BOLD, story);
    draw_text(widgets->target, widgets->faces, cut_right(&row, TIME_WIDTH), TEXT_SMALL, ALIGN_RIGHT,
              COLOUR_MUTED, phrase_ticks(story->active_ticks).text);
    draw_box(widgets->target, row, COLOUR_CARD);
    float per_tick = (row.width - OUTCOME_WIDTH) / span_ticks;
    for (uint32_t i = 0; i < story->sample_count; i++) {
        float ticks =
            lesser((float)story->sample_ticks, (float)(story->active_ticks - i * story->sample_ticks));
        draw_state_shares(widgets->target, cut_left(&row, ticks * per_tick), &story->samples[i], true);
    }
    draw_state_shares(widgets->target, cut_left(&row, OUTCOME_WIDTH), &story->last, true);
}

static bool ever_had(const order_story *story, muster_state state) {
    for (uint32_t i = 0; i < story->sample_count; i++)
        if (story->samples[i].of[state] > 0) return true;
    return story->last.of[state] > 0;
}

static void draw_key(ui *widgets, box row, const order_story *const *stories, int count) {
    ui_text(widgets, cut_left(&row, NAME_WIDTH), TEXT_SMALL, COLOUR_MUTED, "States over time");
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++) {
        bool is_shown = false;
        for (int i = 0; i < count; i++) is_shown |= ever_had(stories[i], state);
        if (!is_shown || row.width < TIME_WIDTH) continue;
        draw_state_symbol(widgets->target, box_centre(cut_left(&row, KEY_HEIGHT - GAP)), state);
        cut_left(&row, GAP);
        ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL, COLOUR_MUTED, muster_state_name(state));
        cut_left(&row, UI_MARGIN);
    }
}

static void draw_life(ui *widgets, const scene *view, box row, const order_story *story) {
    if (row.width - NAME_WIDTH >= life_strip_width(widgets, &story->life)) {
        box name = cut_left(&row, NAME_WIDTH);
        order_title_draw(widgets, view, &name, TEXT_SMALL_BOLD, story);
    }
    life_strip_draw(widgets, row, &story->life);
}

void strips_draw(ui *widgets, const scene *view, box room) {
    const order_story *stories[LOG_ORDERS];
    int ranked = order_log_rank(&view->past->orders, scene_chosen_unit(view).order, stories);
    int count = 0;
    float span_ticks = LEAST_SPAN_TICKS; // one scale for all, so that they compare
    for (int i = 0; i < ranked && count < MOST_STRIPS; i++) {
        if (stories[i]->sample_count == 0) continue;
        span_ticks = greater(span_ticks, (float)stories[i]->active_ticks);
        stories[count++] = stories[i];
    }
    if (count == 0) return;
    float life = stories[0]->info.mode == MUSTER_MODE_FORMATION ? LIFE_HEIGHT + 2 : 0;
    float spare = room.height - 2 * PADDING - life;
    count = clamp_int((int)(spare / (LEAST_STRIP_HEIGHT + GAP)), 1, count);
    float key = spare >= KEY_HEIGHT + (float)count * (LEAST_STRIP_HEIGHT + GAP) ? KEY_HEIGHT : 0;
    float pitch = floorf(lesser((spare - key) / (float)count, MOST_STRIP_HEIGHT + GAP));
    room = cut_bottom(&room, 2 * PADDING + life + key + (float)count * pitch);
    ui_panel(widgets, room);
    box inside = box_centred(room, room.width - 2 * UI_PADDING, room.height - 2 * PADDING);
    if (life > 0)
        draw_life(widgets, view, box_centred(cut_top(&inside, life), inside.width, LIFE_HEIGHT), stories[0]);
    if (key > 0) draw_key(widgets, cut_top(&inside, key), stories, count);
    for (int i = 0; i < count; i++)
        draw_strip(widgets, view, box_centred(cut_top(&inside, pitch), inside.width, pitch - GAP), stories[i],
                   span_ticks);
}

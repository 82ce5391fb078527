// Which panels show, in what order, and the hint line.
#include "game/hud/panels.h"

#include "game/hud/browser.h"
#include "play/timeline.h"

#define BANNER_HEIGHT 32.0F

static const char *const LESSONS[] = {
    [LESSON_SELECT] = "Drag a box around some units, then right-click to send them.",
    [LESSON_ORDER] = "Right-click the ground to send them. Hold Shift to add waypoints.",
    [LESSON_SWITCH_MODE] = "Press Tab to give them the same order in the next mode.",
    [LESSON_NONE] = NULL,
};

// It takes no clicks, so units under it can still be selected.
static void draw_banner(ui *widgets, box *room, colour paint, const char *text) {
    box row = cut_top(room, BANNER_HEIGHT);
    cut_top(room, UI_MARGIN);
    box area = box_centred(
        row, lesser(text_width(widgets->faces, TEXT_BODY, text) + BANNER_HEIGHT, row.width), row.height);
    draw_rounded(widgets->target, area, BANNER_HEIGHT / 2, colour_fade(COLOUR_PANEL, 0.92F));
    draw_rounded_outline(widgets->target, area, BANNER_HEIGHT / 2, 1, colour_fade(paint, 0.55F));
    draw_text(widgets->target, widgets->faces, box_grow(area, -UI_MARGIN), TEXT_BODY, ALIGN_CENTRE, paint,
              text);
}

static bool is_forming(const hud_state *hud) {
    return muster_world_mode(runs_world(hud->runs)) == MUSTER_MODE_FORMATION;
}

static bool has_running_order(const hud_state *hud) {
    const order_log *orders = &runs_history(hud->runs)->orders;
    for (uint32_t i = 0; i < orders->count; i++)
        if (orders->stories[i].info.result == MUSTER_RESULT_ACTIVE) return true;
    return false;
}

static void draw_replay_banner(const hud_state *hud, ui *widgets, box *room) {
    const session *play = runs_play(hud->runs);
    bool has_diverged = session_divergence(play) != NULL;
    bool is_fault = session_divergence_is_a_fault(play);
    draw_banner(widgets, room,
                is_fault       ? COLOUR_BAD
                : has_diverged ? COLOUR_WARNING
                               : COLOUR_INFO,
                phrase_of("A replay of %s%s. Give an order to take over.",
                          phrase_ticks(hud->runs->plan->replay.ticks).text,
                          is_fault       ? ", which has diverged"
                          : has_diverged ? " from another version, which plays differently"
                                         : "")
                    .text);
}

static void draw_banners(const hud_state *hud, ui *widgets, box *room) {
    const pace *clock = &hud->runs->clock;
    const char *hint = hud->tools->active->hint ? hud->tools->active->hint : LESSONS[hud->next_lesson];
    // While a script plays, the player is watching, and the first hint would only hide units.
    if (hint == LESSONS[LESSON_SELECT] && has_running_order(hud)) hint = NULL;
    if (!hint && is_forming(hud) && hud->commander->chosen.count > 1 && !hud->has_drawn_front)
        hint = "Right-drag to draw their front rank, from its left end to its right.";
    if (!hint && muster_world_mode(runs_world(hud->runs)) == MUSTER_MODE_ALLOCATION &&
        hud->commander->chosen.count > 1 && !hud->has_drawn_line && !has_running_order(hud))
        hint = "Right-drag to draw a line for them to stand along.";
    if ((runs_are_split(hud->runs) || hud->runs->plan->goals.given) && !hud->tools->active->hint)
        hint = hud->runs->level.waits_for_order && hud->commander->chosen.count == 0
                   ? "Take your time: the clock starts with your first order."
                   : NULL;
    if (hud->runs->clock.paused && timeline_is_past(runs_play(hud->runs)) && !hud->tools->active->hint)
        draw_banner(widgets, room, COLOUR_INFO, "Rewound. Space plays on; an order takes a new course.");
    else if (session_is_replaying(runs_play(hud->runs)) && !runs_are_split(hud->runs))
        draw_replay_banner(hud, widgets, room);
    else if (hint)
        draw_banner(widgets, room, COLOUR_ACCENT, hint);
    if (clock->is_behind)
        draw_banner(widgets, room, COLOUR_WARNING,
                    phrase_of("The simulation cannot keep pace: it runs at %.2g×, not %g×.",
                              (double)clock->achieved, (double)pace_speed(clock))
                        .text);
}

void hud_draw(const hud_state *hud, display *screen, const scene *view, const scene *pointed) {
    ui *widgets = &screen->widgets;
    box room = hud->viewport->places.focus;
    room.height = box_bottom(hud->viewport->places.strips) - room.y;
    if (hud->shows_time_line) time_line_draw(hud, widgets);
    float strips = !runs_are_split(hud->runs) && overlay_is_on(hud->viewport->overlays, OVERLAY_STRIPS)
                       ? strips_draw(widgets, view, hud->viewport->places.strips)
                       : 0;
    if (strips > 0) cut_bottom(&room, strips + UI_MARGIN);
    box bottom = room;
    if (!camera_shows_whole_map(&hud->viewport->lens)) minimap_draw(hud, screen, view, &bottom);
    command_bar_draw(hud, widgets, view, &bottom);
    if (hud->runs->plan->goals.given && !runs_are_split(hud->runs)) goal_panel_draw(hud, widgets, &room);
    if (is_forming(hud)) layout_picker_draw(hud, widgets, &room);
    draw_banners(hud, widgets, &room);
    tool_options_draw(hud, widgets, &room);
    legend_draw(widgets, view, room);
    if (overlay_is_on(hud->viewport->overlays, OVERLAY_TIMINGS)) timings_draw(hud, widgets, room);
    if (!hud->side_is_folded) side_panel_draw(hud, widgets, view);
    top_bar_draw(hud, widgets);
    unit_tip_draw(widgets, pointed);
    if (hud->open_dialog == DIALOG_HELP) help_draw(widgets);
    if (hud->open_dialog == DIALOG_BROWSER) browser_draw(hud, widgets);
    if (hud->open_dialog == DIALOG_RESULT) result_draw(hud, widgets);
    if (hud->open_dialog == DIALOG_MENU) menu_draw(hud, widgets);
    notices_draw(&hud->feedback->messages, widgets, bottom);
}

// Which panels show, in what order, and the hint line.
#include "game/hud/hud.h"

#include "game/actions.h"
#include "game/tools/tool.h"
#include "play/timeline.h"

#define BANNER_HEIGHT 32.0F

static const char *const LESSONS[] = {
    [LESSON_SELECT] = "Drag a box around some units, then right-click to send them.",
    [LESSON_ORDER] = "Right-click the ground to send them. Hold Shift to add waypoints.",
    [LESSON_SWITCH_MODE] = "Press Tab to give them the same order in the next mode.",
    [LESSON_NONE] = NULL,
};

void add_button(ui *widgets, box *row, text_align end, ui_button button) {
    const float gap = 2;
    float width = lesser(ui_button_width(widgets, &button), row->width - gap);
    box slice = end == ALIGN_RIGHT ? cut_right(row, width + gap) : cut_left(row, width + gap);
    ui_button_draw(widgets, box_centred(slice, width, UI_BUTTON_HEIGHT), &button);
}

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

static bool is_forming(const app *game) {
    return muster_world_mode(app_world(game)) == MUSTER_MODE_FORMATION;
}

static bool has_running_order(const app *game) {
    const order_log *orders = &game->shown.past->orders;
    for (uint32_t i = 0; i < orders->count; i++)
        if (orders->stories[i].info.result == MUSTER_RESULT_ACTIVE) return true;
    return false;
}

static void draw_replay_banner(app *game, box *room) {
    const session *play = game->shown.play;
    bool has_diverged = session_divergence(play) != NULL;
    bool is_fault = session_divergence_is_a_fault(play);
    draw_banner(&game->widgets, room,
                is_fault       ? COLOUR_BAD
                : has_diverged ? COLOUR_WARNING
                               : COLOUR_INFO,
                phrase_of("A replay of %s%s. Give an order to take over.",
                          phrase_ticks(game->shown.plan->replay.ticks).text,
                          is_fault       ? ", which has diverged"
                          : has_diverged ? " from another version, which plays differently"
                                         : "")
                    .text);
}

static void draw_banners(app *game, box *room) {
    const pace *clock = &game->clock;
    const char *hint = game->active_tool->hint ? game->active_tool->hint : LESSONS[game->next_lesson];
    // While a script plays, the player is watching, and the first hint would only hide units.
    if (hint == LESSONS[LESSON_SELECT] && has_running_order(game)) hint = NULL;
    if (!hint && is_forming(game) && game->chosen.count > 1 && !game->has_drawn_front)
        hint = "Right-drag to draw their front rank, from its left end to its right.";
    if (!hint && muster_world_mode(app_world(game)) == MUSTER_MODE_ALLOCATION && game->chosen.count > 1 &&
        !game->has_drawn_line && !has_running_order(game))
        hint = "Right-drag to draw a line for them to stand along.";
    if ((game->sides.is_on || game->plan->goals.given) && !game->active_tool->hint)
        hint = game->level.waits_for_order && game->chosen.count == 0
                   ? "Take your time: the clock starts with your first order."
                   : NULL;
    if (game->clock.paused && timeline_is_past(game->shown.play) && !game->active_tool->hint)
        draw_banner(&game->widgets, room, COLOUR_INFO,
                    "Rewound. Space plays on; an order takes a new course.");
    else if (session_is_replaying(game->shown.play) && !game->sides.is_on)
        draw_replay_banner(game, room);
    else if (hint)
        draw_banner(&game->widgets, room, COLOUR_ACCENT, hint);
    if (clock->is_behind)
        draw_banner(&game->widgets, room, COLOUR_WARNING,
                    phrase_of("The simulation cannot keep pace: it runs at %.2g×, not %g×.",
                              (double)clock->achieved, (double)pace_speed(clock))
                        .text);
}

void hud_draw(app *game, const scene *view, const scene *pointed) {
    ui *widgets = &game->widgets;
    box room = game->places.focus;
    room.height = box_bottom(game->places.strips) - room.y;
    if (game->time_line.is_open) time_line_draw(game);
    float strips = !game->sides.is_on && overlay_is_on(game->overlays, OVERLAY_STRIPS)
                       ? strips_draw(widgets, view, game->places.strips)
                       : 0;
    if (strips > 0) cut_bottom(&room, strips + UI_MARGIN);
    box bottom = room;
    if (!camera_shows_whole_map(&game->lens)) minimap_draw(game, view, &bottom);
    command_bar_draw(game, view, &bottom);
    if (game->plan->goals.given && !game->sides.is_on) goal_panel_draw(game, &room);
    if (is_forming(game)) layout_picker_draw(game, &room);
    draw_banners(game, &room);
    tool_options_draw(game, &room);
    legend_draw(widgets, view, room);
    if (overlay_is_on(game->overlays, OVERLAY_TIMINGS)) timings_draw(game, room);
    if (!game->side_is_folded) side_panel_draw(game, view);
    top_bar_draw(game);
    unit_tip_draw(widgets, pointed);
    if (game->open_dialog == DIALOG_HELP) help_draw(game);
    if (game->open_dialog == DIALOG_BROWSER) browser_draw(game);
    if (game->open_dialog == DIALOG_RESULT) result_draw(game);
    if (game->open_dialog == DIALOG_MENU) menu_draw(game);
    notices_draw(&game->messages, widgets, bottom, ACTION_DISMISS);
}

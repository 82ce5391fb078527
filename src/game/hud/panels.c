// Which panels show and in what order, and the frame of the band.
#include "game/hud/panels.h"

#include "game/hud/army_panels.h"
#include "game/hud/browser.h"
#include "game/session/match_watch.h"

box band_begin(ui *widgets, box band) {
    draw_box(widgets->target, band, COLOUR_PANEL);
    ui_region_add(widgets, band, (action_request){0}, NULL);
    draw_box(widgets->target, cut_bottom(&band, 1), COLOUR_BORDER);
    return box_centred(band, band.width - 2 * UI_MARGIN, band.height);
}

static void draw_band(const hud_state *hud, ui *widgets, const scene *view) {
    box band = hud->viewport->places.band;
    if (hud->runs->plan->skirmish.given) {
        skirmish_band_draw(hud, widgets);
    } else if (hud->runs->plan->defence) {
        defence_band_draw(hud, widgets);
    } else if (hud->runs->plan->goals.given || hud->is_first_screen) {
        (hud->runs->plan->goals.given ? goal_panel_draw : front_door_draw)(hud, widgets);
        if (view->is_battle) strength_edge_draw(widgets, view, band);
    } else if (hud->runs->plan->is_sandbox) {
        army_band_draw(hud, widgets, view);
    } else {
        strength_bar_draw(widgets, view, band_begin(widgets, band));
    }
}

static void draw_result(const hud_state *hud, ui *widgets, const scene *view) {
    if (hud->runs->plan->goals.given)
        result_draw(hud, widgets);
    else if (match_is_scored(view->play))
        match_card_draw(hud, widgets);
    else if (hud->runs->plan->is_sandbox)
        army_result_draw(hud, widgets, view);
}

void hud_draw(const hud_state *hud, display *screen, const scene *view, const scene *pointed) {
    ui *widgets = &screen->widgets;
    const layout *places = &hud->viewport->places;
    box room = places->focus;
    cut_left(&room, places->groups.width > 0 ? UI_CORNER : 0);
    cut_bottom(&room, UI_CORNER);
    box bottom = room;
    cut_left(&bottom, UI_MARGIN - bottom.x);
    if (hud->shows_time_line) time_line_draw(hud, widgets);
    if (places->strips.height > 0) strips_draw(widgets, view, places->strips);
    if (!camera_shows_whole_map(&hud->viewport->lens)) minimap_draw(hud, screen, view, &bottom);
    control_groups_draw(hud, widgets, view);
    legend_draw(widgets, view, room);
    if (overlay_is_on(viewport_overlays(hud->viewport), OVERLAY_TIMINGS) && !view->fog.shows)
        timings_draw(hud, widgets, room);
    console_draw(hud, widgets, view);
    if (!hud->side_is_folded) side_panel_draw(hud, widgets, view);
    if (places->band.height > 0) draw_band(hud, widgets, view);
    top_bar_draw(hud, widgets);
    unit_tip_draw(widgets, pointed);
    if (hud->open_dialog == DIALOG_HELP) help_draw(widgets, hud->help);
    if (hud->open_dialog == DIALOG_BROWSER) browser_draw(hud, widgets);
    if (hud->open_dialog == DIALOG_SETUP) setup_draw(&hud->setup, widgets);
    if (hud->open_dialog == DIALOG_RESULT) draw_result(hud, widgets, view);
    if (hud->open_dialog == DIALOG_MENU) menu_draw(hud, widgets);
    notices_draw(&hud->feedback->messages, widgets, bottom);
}

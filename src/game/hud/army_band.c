// The sandbox's band: the armies, whom the player commands, and the button that starts the battle.
#include "game/hud/army_panels.h"
#include "game/session/armies.h"
#include "game/ui/controls.h"

#define HEIGHT 38.0F
#define MOST_CHIP_WIDTH 190.0F
#define GO_WIDTH 112.0F
#define SIDE_WIDTH 26.0F
#define WATCH_WIDTH 54.0F
#define SWITCH_WIDTH (SANDBOX_TEAMS * SIDE_WIDTH + WATCH_WIDTH)
#define SWITCH_NAME_WIDTH 62.0F

static const char *const CONDUCTS[] = {
    [CONDUCT_COMMANDED] = "yours", [CONDUCT_PLAN] = "has a plan", [CONDUCT_ATTACK] = "attacks"};

static void draw_army(const hud_state *hud, ui *widgets, box area, uint32_t team, const army_tally *army) {
    colour paint = team_colour(team, 0);
    bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_PAINT_TEAM, (int)team},
                                    phrase_of("Paint for %s", team_name(team)).text);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (team == hud->tools->brush.team) draw_rounded_outline(widgets->target, area, UI_CORNER, 1.5F, paint);
    area = box_centred(area, area.width - 2 * UI_CORNER - 2, 2 * text_line_height(TEXT_SMALL));
    box title = cut_top(&area, area.height / 2);
    ui_words(widgets, &title, ALIGN_LEFT, TEXT_BOLD, colour_fade(paint, army->alive ? 1 : 0.7F),
             team_name(team));
    if (army->alive == 0) {
        ui_text(widgets, area, TEXT_SMALL, COLOUR_FAINT, "no army yet");
        return;
    }
    army_conduct conduct = sandbox_conduct(session_match(runs_play(hud->runs)), team);
    draw_text(widgets->target, widgets->faces, title, TEXT_SMALL, ALIGN_RIGHT,
              conduct == CONDUCT_ATTACK ? COLOUR_MUTED : COLOUR_ACCENT, CONDUCTS[conduct]);
    ui_words(widgets, &area, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED,
             phrase_of("cost %s", phrase_count((uint64_t)army->cost).text).text);
    phrase units = phrase_of("%s unit%s ", phrase_count(army->alive).text, army->alive == 1 ? "" : "s");
    ui_text(widgets, area, TEXT_SMALL, COLOUR_TEXT,
            text_width(widgets->faces, TEXT_SMALL, units.text) <= area.width
                ? units.text
                : phrase_count(army->alive).text);
}

static void draw_armies(const hud_state *hud, ui *widgets, box row, const army_tally *armies, uint32_t first,
                        uint32_t count) {
    float pitch = lesser(floorf((row.width + UI_GAP) / (float)count), MOST_CHIP_WIDTH);
    for (uint32_t team = first; team < first + count; team++) {
        draw_army(hud, widgets, cut_left(&row, pitch - UI_GAP), team, &armies[team]);
        cut_left(&row, UI_GAP);
    }
}

static void draw_side(ui *widgets, box area, uint32_t team, bool is_on, bool has_army) {
    bool is_watch = team == SANDBOX_NOBODY;
    phrase tip = is_watch ? phrase_of("Command nobody, and watch") : phrase_of("Command %s", team_name(team));
    bool is_hovered =
        has_army && ui_region_add(widgets, area, (action_request){ACTION_TAKE_SIDE, (int)team}, tip.text);
    if (is_on || is_hovered)
        draw_rounded(widgets->target, box_grow(area, -2), UI_CORNER - 2,
                     is_on ? COLOUR_BORDER : COLOUR_RAISED);
    if (is_on) draw_rounded_outline(widgets->target, box_grow(area, -2), UI_CORNER - 2, 1, COLOUR_ACCENT);
    if (is_watch)
        draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD, ALIGN_CENTRE,
                  is_on ? COLOUR_ACCENT : COLOUR_MUTED, "Watch");
    else
        draw_disc(widgets->target, box_centre(area), 6,
                  colour_fade(team_colour(team, 0), has_army ? 1 : 0.18F));
}

// Cut from the right of the row.
static void draw_side_switch(const hud_state *hud, ui *widgets, box *row, const army_tally *armies) {
    uint32_t commanded = sandbox_commanded(session_match(runs_play(hud->runs)));
    box track = box_centred(cut_right(row, SWITCH_WIDTH), SWITCH_WIDTH, UI_BUTTON_HEIGHT);
    draw_rounded(widgets->target, track, UI_CORNER, COLOUR_CARD);
    for (uint32_t team = 0; team < SANDBOX_TEAMS; team++)
        draw_side(widgets, cut_left(&track, SIDE_WIDTH), team, team == commanded, armies[team].alive > 0);
    draw_side(widgets, track, SANDBOX_NOBODY, commanded == SANDBOX_NOBODY, true);
    cut_right(row, UI_GAP);
    ui_words(widgets, row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED, "You play");
}

static void draw_go(ui *widgets, box area) {
    ui_button_draw(
        widgets, area,
        &(ui_button){
            {ACTION_GO, 0}, ICON_ATTACK, "Go", ACTIONS[ACTION_GO].tip, .keyed = ACTION_PAUSE, .is_on = true});
}

// It stands where Go stood, and so takes no click just after that.
static void draw_repaint(const hud_state *hud, ui *widgets, box area) {
    bool is_early =
        stage_tick(runs_shown(hud->runs)) < MUSTER_TICKS_PER_SECOND / 2 && !hud->runs->clock.paused;
    ui_button_draw(widgets, area,
                   &(ui_button){{is_early ? ACTION_NONE : ACTION_RESTART, 2},
                                ICON_BRUSH,
                                "Repaint",
                                "Back to painting, with the armies as they began",
                                .keyed = ACTION_RESTART,
                                .is_disabled = is_early || hud->runs->plan->replay.given});
}

void army_band_draw(const hud_state *hud, ui *widgets, const scene *view) {
    box row = band_begin(widgets, hud->viewport->places.band);
    row = box_centred(row, row.width, HEIGHT);
    army_tally armies[SANDBOX_TEAMS];
    armies_count(view->play, armies);
    bool is_painting = armies_are_being_painted(hud->runs);
    if (is_painting)
        draw_go(widgets, cut_right(&row, GO_WIDTH));
    else
        draw_repaint(hud, widgets, box_centred(cut_right(&row, GO_WIDTH), GO_WIDTH, UI_BUTTON_HEIGHT));
    cut_right(&row, UI_MARGIN);
    box right = row;
    if (hud->runs->level.has_ended)
        ui_button_add(
            widgets, &right, ALIGN_RIGHT,
            (ui_button){{ACTION_RESULT, 0}, .label = "Result", .tip = "The losses, and what to try next"});
    else
        draw_side_switch(hud, widgets, &right, armies);
    cut_right(&row, SWITCH_WIDTH + SWITCH_NAME_WIDTH);
    if (is_painting)
        draw_armies(hud, widgets, row, armies, 0, SANDBOX_TEAMS);
    else
        strength_bar_draw(widgets, view, row);
}

void army_controls_draw(const hud_state *hud, ui *widgets, box *rest) {
    army_tally armies[SANDBOX_TEAMS];
    armies_count(runs_play(hud->runs), armies);
    draw_go(widgets, cut_top(rest, UI_BUTTON_HEIGHT));
    box row = cut_top(rest, HEIGHT);
    draw_side_switch(hud, widgets, &row, armies);
    for (uint32_t first = 0; first < SANDBOX_TEAMS; first += 2) {
        draw_armies(hud, widgets, cut_top(rest, HEIGHT), armies, first, 2);
        cut_top(rest, UI_GAP);
    }
}

// The dialog at the end of a sandbox's battle: who won, what each army lost, and what to try next.
#include "game/hud/army_panels.h"
#include "game/session/armies.h"
#include "game/ui/controls.h"
#include "game/view/outfits.h"

#define WIDTH 600.0F
#define TRIM_HEIGHT 128.0F
#define ARMY_HEIGHT 52.0F
#define NAME_WIDTH 64.0F
#define LOSSES_WIDTH 160.0F
#define PORTRAIT_WIDTH 28.0F

static phrase title_of(const match *game) {
    const match_verdict *verdict = &game->verdict;
    if (verdict->is_draw) return phrase_of("A draw");
    if (sandbox_commanded(game) == SANDBOX_NOBODY) return phrase_of("%s wins", team_name(verdict->winner));
    return phrase_of(sandbox_commanded(game) == verdict->winner ? "Victory" : "Defeat");
}

static void draw_survivors(ui *widgets, const scene *view, box row, uint32_t team) {
    muster_type_id type;
    for (int i = 0; (type = armies_type(view->play, i)).serial && row.width > 2 * PORTRAIT_WIDTH; i++) {
        uint32_t count = 0;
        for (uint32_t body = 0; body < view->bodies.count; body++)
            count += view->bodies.id[body].serial && view->bodies.team[body] == team &&
                     view->bodies.type[body].serial == type.serial;
        if (count == 0) continue;
        draw_portrait(widgets->target, outfit_of(view, type).look, cut_left(&row, PORTRAIT_WIDTH),
                      team_colour(team, 0));
        ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_TEXT,
                 phrase_of("%s  ", phrase_count(count).text).text);
    }
}

static void draw_army(ui *widgets, const scene *view, box area, uint32_t team, const army_tally *army) {
    colour paint = team_colour(team, 0);
    uint32_t fielded = army->alive + army->lost;
    box row = cut_top(&area, PORTRAIT_WIDTH);
    ui_text(widgets, cut_left(&row, NAME_WIDTH), TEXT_TITLE, paint, team_name(team));
    draw_text(widgets->target, widgets->faces, cut_right(&row, LOSSES_WIDTH), TEXT_BODY, ALIGN_RIGHT,
              COLOUR_TEXT,
              phrase_of("lost %s of %s", phrase_count(army->lost).text, phrase_count(fielded).text).text);
    if (army->alive == 0) ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, "nobody is left");
    draw_survivors(widgets, view, row, team);
    box bar = box_centred(cut_top(&area, UI_PADDING), area.width, UI_GAP);
    draw_rounded(widgets->target, bar, bar.height, colour_fade(paint, 0.16F));
    bar.width *= (float)army->alive / (float)fielded;
    if (bar.width >= 1) draw_rounded(widgets->target, bar, bar.height, paint);
}

static void draw_buttons(const hud_state *hud, ui *widgets, box row) {
    bool is_replay = hud->runs->plan->replay.given;
    ui_button_add(widgets, &row, ALIGN_RIGHT,
                  (ui_button){{ACTION_RESTART, 0},
                              is_replay ? ICON_RESTART : ICON_BRUSH,
                              is_replay ? "Watch again" : "Repaint",
                              "Start again with the same armies",
                              .is_on = true});
    ui_button_add(widgets, &row, ALIGN_LEFT,
                  (ui_button){{ACTION_MENU_ROW, ACTION_SPLIT},
                              ICON_SPLIT,
                              "Another mode",
                              "Play it again, beside the same battle in the next mode",
                              .keyed = ACTION_SPLIT});
    if (!is_replay)
        ui_button_add(widgets, &row, ALIGN_LEFT,
                      (ui_button){{ACTION_MENU_ROW, ACTION_REPLAN},
                                  ICON_SPLIT,
                                  "Another plan",
                                  .tip = ACTIONS[ACTION_REPLAN].tip});
    if (!hud->shows_time_line)
        ui_button_add(widgets, &row, ALIGN_LEFT,
                      (ui_button){{ACTION_MENU_ROW, ACTION_TIME_LINE},
                                  ICON_TIME_LINE,
                                  "Rewind",
                                  "Go back to any moment, and give other orders",
                                  .keyed = ACTION_TIME_LINE});
}

void army_result_draw(const hud_state *hud, ui *widgets, const scene *view) {
    const match *game = session_match(view->play);
    army_tally armies[SANDBOX_TEAMS];
    armies_count(view->play, armies);
    float height = TRIM_HEIGHT;
    for (int team = 0; team < SANDBOX_TEAMS; team++)
        height += armies[team].alive + armies[team].lost ? ARMY_HEIGHT : 0;
    phrase how = phrase_of(
        "%s after %s, in %s mode",
        game->verdict.is_draw ? game->verdict.cause
                              : phrase_of("%s holds the field", team_name(game->verdict.winner)).text,
        phrase_ticks(game->verdict.tick).text, muster_mode_name(muster_world_mode(view->world)));
    box inside = dialog_begin(widgets, WIDTH, height, title_of(game).text, how.text);
    draw_buttons(hud, widgets, cut_bottom(&inside, UI_BUTTON_HEIGHT));
    for (uint32_t team = 0; team < SANDBOX_TEAMS; team++)
        if (armies[team].alive + armies[team].lost > 0)
            draw_army(widgets, view, cut_top(&inside, ARMY_HEIGHT), team, &armies[team]);
}

// Who is winning: each team's share of all the health that is left, with its living and its lost.
#include "game/hud/panels.h"

#define MOST_WIDTH 620.0F
#define BAR_HEIGHT 7.0F
#define EDGE_HEIGHT 4.0F
#define GAP 2.0F
#define LEAST_WORDY_WIDTH 170.0F // a narrower cell has figures alone

enum { MOST_TEAMS = 8 }; // that get words

static void draw_shares(canvas *target, box area, const team_tally *teams, uint32_t count) {
    float total = 0, standing = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += teams[i].health;
        standing += teams[i].health > 0 ? 1 : 0;
    }
    float corner = area.height / 2, room = area.width - GAP * (standing - 1);
    draw_rounded(target, area, corner, COLOUR_VOID);
    for (uint32_t i = 0; i < count; i++) {
        if (teams[i].health <= 0) continue;
        box share = cut_left(&area, room * teams[i].health / total);
        draw_rounded(target, share, lesser(corner, share.width / 2), team_colour(teams[i].team, 0));
        cut_left(&area, GAP);
    }
}

static void draw_tally(ui *widgets, box cell, text_align side, const team_tally *tally) {
    bool is_wordy = cell.width >= LEAST_WORDY_WIDTH;
    phrase alive = phrase_of("%s%s%s", is_wordy ? team_name(tally->team) : "", is_wordy ? "  " : "",
                             phrase_count(tally->alive).text);
    phrase lost = phrase_of(is_wordy ? "  ·  %s lost" : " −%s", phrase_count(tally->lost).text);
    float width =
        text_width(widgets->faces, TEXT_BOLD, alive.text) + text_width(widgets->faces, TEXT_SMALL, lost.text);
    float spare = greater(cell.width - width - GAP, 0);
    cut_left(&cell, side == ALIGN_RIGHT ? spare : side == ALIGN_CENTRE ? spare / 2 : 0);
    ui_words(widgets, &cell, ALIGN_LEFT, TEXT_BOLD, team_colour(tally->team, 0), alive.text);
    ui_text(widgets, cell, TEXT_SMALL, COLOUR_MUTED, lost.text);
}

void strength_bar_draw(ui *widgets, const scene *view, box area) {
    uint32_t count = 0, winner = 0;
    const team_tally *teams = battle_teams(view->fight, &count);
    area =
        box_centred(area, lesser(area.width, MOST_WIDTH), text_line_height(TEXT_BOLD) + 2 * GAP + BAR_HEIGHT);
    ui_region_add(widgets, area, (action_request){0}, "Each team's share of the health that is left");
    box bar = cut_bottom(&area, BAR_HEIGHT);
    cut_bottom(&area, 2 * GAP);
    draw_shares(widgets->target, bar, teams, count);
    if (count == 2 && battle_winner(view->fight, &winner) && area.width > 2.5F * LEAST_WORDY_WIDTH)
        draw_text(widgets->target, widgets->faces, area, TEXT_BOLD, ALIGN_CENTRE, COLOUR_TEXT,
                  phrase_of("%s wins", team_name(winner)).text);
    else if (count == 2)
        draw_box(widgets->target, box_centred(bar, 1, BAR_HEIGHT + 3 * GAP), COLOUR_TEXT);
    int shown = lesser_int((int)count, MOST_TEAMS);
    for (int i = 0; i < shown; i++)
        draw_tally(widgets, cut_left(&area, area.width / (float)(shown - i)),
                   i == 0           ? ALIGN_LEFT
                   : i == shown - 1 ? ALIGN_RIGHT
                                    : ALIGN_CENTRE,
                   &teams[i]);
}

void strength_edge_draw(ui *widgets, const scene *view, box band) {
    uint32_t count = 0;
    const team_tally *teams = battle_teams(view->fight, &count);
    if (count > 1) draw_shares(widgets->target, cut_bottom(&band, EDGE_HEIGHT), teams, count);
}

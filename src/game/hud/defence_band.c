// The band of Hold the line: the keep, the gold, what can be built, and the waves. Also its hints.
#include "game/hud/panels.h"
#include "game/tools/works.h"
#include "game/view/defence_ground.h"

#define KEEP_WIDTH 76.0F
#define GOLD_WIDTH 58.0F
#define WAVE_WIDTH 150.0F
#define CALL_WIDTH 128.0F
#define TILE_WIDTH 58.0F
#define NAMED_TILE_WIDTH 108.0F
#define LEAST_NAMED_WIDTH 1260.0F // of the band
#define PORTRAIT_WIDTH 26.0F
#define COUNT_WIDTH 40.0F
#define ROW_HEIGHT 17.0F
#define BAR_HEIGHT 4.0F
#define GAP 4.0F

enum { SECOND = MUSTER_TICKS_PER_SECOND, ALARM_TICKS = 3 * SECOND, WAVES_WITH_ADVICE = 4 };

static bool is_alarmed(const session *play, const defence_standing *standing) {
    return standing->breach_tick && muster_tick(session_world(play)) - standing->breach_tick < ALARM_TICKS;
}

static void draw_divider(ui *widgets, box *row) {
    draw_box(widgets->target, box_centred(cut_left(row, UI_PADDING + 1), 1, row->height - GAP),
             COLOUR_BORDER);
}

static void draw_keep(ui *widgets, box area, const defence_def *def, uint32_t lives, bool is_hit) {
    float share = (float)lives / (float)def->lives;
    colour paint = is_hit || share <= 0.3F ? COLOUR_BAD : COLOUR_GOOD;
    ui_region_add(widgets, area, (action_request){ACTION_HINT, 1},
                  "Each enemy that gets to the keep costs lives");
    box bar = cut_bottom(&area, BAR_HEIGHT + 3);
    bar.height = BAR_HEIGHT;
    draw_rounded(widgets->target, bar, 2, COLOUR_RAISED);
    draw_rounded(widgets->target, cut_left(&bar, bar.width * share), 2, paint);
    ui_words(widgets, &area, ALIGN_RIGHT, TEXT_TITLE, paint, phrase_of("%u", lives).text);
    ui_text(widgets, area, TEXT_SMALL_BOLD, COLOUR_MUTED, "LIVES");
}

static void draw_gold(ui *widgets, box area, uint32_t funds) {
    ui_region_add(widgets, area, (action_request){ACTION_HINT, 2}, "Kills and waves pay gold");
    ui_text(widgets, cut_top(&area, ROW_HEIGHT - 2), TEXT_SMALL_BOLD, COLOUR_MUTED, "GOLD");
    ui_text(widgets, area, TEXT_TITLE, COLOUR_ACCENT, phrase_count(funds).text);
}

// ---- What can be built --------------------------------------------------------------------------------

static phrase tower_tip(const session *play, muster_type_id type) {
    const weapon_def *weapon = &battle_type(session_battle(play), type)->weapon;
    return phrase_of("%s: %g damage%s every %g s, as far as %g%s",
                     phrase_capital(session_type_name_of(play, type)).text, (double)weapon->damage,
                     weapon->splash > 0 ? " to a whole crowd" : "", (double)weapon->cooldown,
                     (double)weapon->reach, weapon->layers == 1 ? ". It cannot hit flyers" : "");
}

// Returns the room for its picture. A price of 0 is none.
static box draw_tile(ui *widgets, box area, ui_button button, uint32_t price, uint32_t funds) {
    const char *name = button.label;
    bool is_hovered = ui_button_region(widgets, area, &button);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered || button.is_on ? COLOUR_RAISED : COLOUR_CARD);
    if (button.is_on) draw_rounded_outline(widgets->target, area, UI_CORNER, 1.5F, COLOUR_ACCENT);
    bool is_named = area.width > TILE_WIDTH;
    cut_left(&area, GAP);
    box picture = box_centred(cut_left(&area, price || is_named ? PORTRAIT_WIDTH : area.width - GAP),
                              PORTRAIT_WIDTH - 2, PORTRAIT_WIDTH - 2);
    cut_left(&area, is_named ? GAP : 2);
    area = box_centred(area, area.width, 2 * (ROW_HEIGHT - 2));
    if (is_named)
        ui_text(widgets, price ? cut_top(&area, ROW_HEIGHT - 2) : area, TEXT_SMALL_BOLD, COLOUR_TEXT, name);
    if (price)
        ui_text(widgets, area, TEXT_SMALL_BOLD, price <= funds ? COLOUR_ACCENT : COLOUR_FAINT,
                phrase_of("%u", price).text);
    return picture;
}

static box next_tile(box *row, float width) {
    box tile = cut_left(row, width);
    cut_left(row, GAP);
    return tile;
}

static void draw_tiles(const hud_state *hud, ui *widgets, box *row, const defence_def *def, uint32_t funds) {
    const session *play = runs_play(hud->runs);
    const tool *active = hud->tools->active;
    float width = hud->viewport->places.band.width >= LEAST_NAMED_WIDTH ? NAMED_TILE_WIDTH : TILE_WIDTH;
    ui_button button = {{ACTION_BUILD, 0},
                        .label = "Wall",
                        .tip = "Wall: drag a row, to make their way longer",
                        .is_on = active == &RAMPART_TOOL};
    draw_rampart(widgets->target,
                 box_grow(draw_tile(widgets, next_tile(row, width), button, def->wall_price, funds), -3),
                 COLOUR_RAMPART);
    for (int i = 0; i < (int)def->tower_count; i++) {
        muster_type_id type = def->towers[i].type;
        phrase name = phrase_capital(session_type_name_of(play, type)), tip = tower_tip(play, type);
        button = (ui_button){{ACTION_TOWER, i + 1},
                             .label = name.text,
                             .tip = tip.text,
                             .keyed = ACTION_TOWER,
                             .is_on = active == &TOWER_TOOL && hud->tools->tower == i};
        draw_portrait(widgets->target, look_in_session(play, type),
                      draw_tile(widgets, next_tile(row, width), button, def->towers[i].price, funds),
                      team_colour(DEFENDERS, 0));
    }
    button = action_button(ACTION_DEMOLISH, 0, ICON_NONE, "Demolish");
    button.is_on = active == &DEMOLISH_TOOL;
    box area = cut_left(row, width > TILE_WIDTH ? width : row->height);
    draw_icon(widgets->target, box_centre(draw_tile(widgets, area, button, 0, funds)), ICON_REMOVE,
              COLOUR_MUTED);
}

// ---- Waves --------------------------------------------------------------------------------------------

static phrase wave_words(const match *game, const defence_standing *standing) {
    if (game->verdict.is_over) return phrase_of(standing->lives > 0 ? "held" : "lost");
    if (standing->pause_ticks > 0) return phrase_of("in %u s", (standing->pause_ticks + SECOND - 1) / SECOND);
    return phrase_of("%s left", phrase_count(standing->on_map + standing->to_enter).text);
}

static void draw_wave(ui *widgets, box area, const match *game, const defence_standing *standing) {
    const defence_def *def = defence_rules(defence_of(game));
    uint32_t shown = standing->waves_begun + (standing->pause_ticks > 0);
    ui_region_add(widgets, area, (action_request){ACTION_HINT, 3},
                  phrase_of("Score %s, with %s slain", phrase_count(standing->score).text,
                            phrase_count(standing->kills).text)
                      .text);
    box pips = cut_bottom(&area, BAR_HEIGHT + 3);
    pips.height = BAR_HEIGHT;
    float pitch = (pips.width + 2) / (float)def->wave_count;
    for (uint32_t wave = 0; wave < def->wave_count; wave++) {
        colour paint = wave < standing->waves_begun ? team_colour(HORDE, 0) : COLOUR_RAISED;
        draw_rounded(widgets->target, (box){pips.x + pitch * (float)wave, pips.y, pitch - 2, pips.height}, 2,
                     wave < standing->waves_held ? COLOUR_GOOD : paint);
    }
    bool is_near = standing->pause_ticks > 0 && standing->pause_ticks <= ALARM_TICKS;
    ui_words(widgets, &area, ALIGN_RIGHT, TEXT_BOLD, is_near ? COLOUR_BAD : COLOUR_TEXT,
             wave_words(game, standing).text);
    ui_text(widgets, area, TEXT_SMALL_BOLD, COLOUR_MUTED,
            phrase_of("WAVE %u/%u", shown, def->wave_count).text);
}

static phrase kind_tip(const session *play, const horde_kind *kind) {
    const combat_def *combat = battle_type(session_battle(play), kind->type);
    muster_type_def body = muster_type_def_default();
    (void)muster_type_read(session_world(play), kind->type, &body); // or the default
    phrase armour = combat->armour > 0 ? phrase_of(", armour %g", (double)combat->armour) : (phrase){{0}};
    return phrase_of("%s: health %g%s, speed %g%s. Costs %u %s",
                     phrase_capital(session_type_name_of(play, kind->type)).text, (double)combat->health,
                     armour.text, (double)body.speed, body.layer ? ", flies over walls" : "", kind->lives,
                     kind->lives == 1 ? "life" : "lives");
}

static void draw_next_wave(const session *play, ui *widgets, box row, const defence_def *def, uint32_t wave) {
    uint32_t kinds = 0;
    for (uint32_t kind = 0; kind < def->kind_count; kind++) kinds += defence_wave_size(def, wave, kind) > 0;
    float width = PORTRAIT_WIDTH + COUNT_WIDTH;
    bool is_stacked = (float)kinds * width + COUNT_WIDTH > row.width;
    if (is_stacked) width = lesser(COUNT_WIDTH, (row.width - COUNT_WIDTH) / (float)kinds);
    row = cut_right(&row, (float)kinds * width + COUNT_WIDTH);
    ui_text(widgets, cut_left(&row, COUNT_WIDTH), TEXT_SMALL_BOLD, COLOUR_MUTED, "NEXT");
    for (uint32_t kind = 0; kind < def->kind_count; kind++) {
        uint32_t count = defence_wave_size(def, wave, kind);
        if (count == 0) continue;
        box area = cut_left(&row, width);
        ui_region_add(widgets, area, (action_request){ACTION_HINT, 4 + (int)kind},
                      kind_tip(play, &def->kinds[kind]).text);
        box picture =
            is_stacked ? cut_top(&area, area.height - ROW_HEIGHT + 3) : cut_left(&area, PORTRAIT_WIDTH);
        draw_portrait(widgets->target, look_in_session(play, def->kinds[kind].type),
                      box_centred(picture, PORTRAIT_WIDTH - GAP, PORTRAIT_WIDTH - GAP),
                      team_colour(HORDE, 0));
        draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD,
                  is_stacked ? ALIGN_CENTRE : ALIGN_LEFT, COLOUR_TEXT, phrase_count(count).text);
    }
}

static void draw_call(ui *widgets, box area, const match *game, const defence_standing *standing) {
    phrase label =
        standing->may_call ? phrase_of("Call now  +%u", standing->call_bonus) : phrase_of("Call now");
    ui_button button = game->verdict.is_over ? action_button(ACTION_RESULT, 0, ICON_STAR, "Result")
                                             : action_button(ACTION_CALL_WAVE, 0, ICON_PLAY, label.text);
    button.is_flat = false;
    button.is_disabled = !standing->may_call && !game->verdict.is_over;
    button.is_on = standing->pause_ticks > 0;
    ui_button_draw(widgets, box_centred(area, area.width, UI_BUTTON_HEIGHT), &button);
}

void defence_band_draw(const hud_state *hud, ui *widgets) {
    const session *play = runs_play(hud->runs);
    const defence_def *def = defence_rules(session_defence(play));
    defence_standing standing = defence_read(session_defence(play));
    box row = band_begin(widgets, hud->viewport->places.band);
    row = box_centred(row, row.width, row.height - UI_MARGIN);
    draw_keep(widgets, cut_left(&row, KEEP_WIDTH), def, standing.lives, is_alarmed(play, &standing));
    draw_divider(widgets, &row);
    draw_gold(widgets, cut_left(&row, GOLD_WIDTH), standing.funds);
    draw_tiles(hud, widgets, &row, def, standing.funds);
    draw_divider(widgets, &row);
    draw_wave(widgets, cut_left(&row, WAVE_WIDTH), session_match(play), &standing);
    draw_call(widgets, cut_right(&row, CALL_WIDTH), session_match(play), &standing);
    cut_left(&row, UI_PADDING);
    cut_right(&row, GAP);
    if (standing.waves_begun < def->wave_count && standing.lives > 0)
        draw_next_wave(play, widgets, row, def, standing.waves_begun);
}

// ---- Hints --------------------------------------------------------------------------------------------

// What is new in a wave, or NULL.
static const char *warning_of(const session *play, const defence_def *def, uint32_t wave) {
    for (uint32_t kind = 0; kind < def->kind_count; kind++) {
        uint32_t first = 0;
        while (first < wave && def->waves[first].counts[kind] == 0) first++;
        muster_type_def body;
        if (first < wave || def->waves[wave].counts[kind] == 0 ||
            muster_type_read(session_world(play), def->kinds[kind].type, &body) != MUSTER_OK)
            continue;
        if (body.layer)
            return "Flyers are coming, straight over the walls. Only arrows and bolts can hit them.";
        if (battle_type(session_battle(play), def->kinds[kind].type)->armour > 0)
            return "Armour is coming. Arrows barely scratch it: it takes heavy bolts, or your companies.";
    }
    return NULL;
}

const char *defence_hint(const session *play) {
    static const char *const ADVICE[WAVES_WITH_ADVICE] = {
        "Build on, or press {call_wave} to call the first wave. Time saved is paid in gold.",
        "Put a company in a gap to hold them under your towers. It is made good after each wave.",
        "They queue at a narrow door, and a queue is what a bombard is for. Mind your own men.",
        "Fold their way back on itself, so that each tower gets at them again and again."};
    const defence *siege = session_defence(play);
    if (!siege || session_match(play)->verdict.is_over) return NULL;
    defence_standing standing = defence_read(siege);
    uint32_t count = 0, towers = 0;
    const defence_work *works = defence_works(siege, &count);
    for (uint32_t i = 0; i < count; i++) towers += works[i].tower > 0;
    if (is_alarmed(play, &standing)) return "They are getting into the keep!";
    if (count == towers)
        return "They will follow the arrows. Press {build}, and drag walls to make their way longer.";
    if (towers == 0) return "Walls only delay them. Press {tower}, and put towers beside their way.";
    if (standing.pause_ticks == 0) return NULL;
    const char *warning = warning_of(play, defence_rules(siege), standing.waves_begun);
    return warning || standing.waves_begun >= WAVES_WITH_ADVICE ? warning : ADVICE[standing.waves_begun];
}

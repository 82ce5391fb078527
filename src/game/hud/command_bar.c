// The console's row of commands. One that cannot be used just now is dimmed, so that no other moves.
#include "game/hud/panels.h"

#define SWITCH_WIDTH 112.0F
#define CHECKBOX_WIDTH 30.0F

enum need {
    NEEDS_SELECTION = 1 << 0,
    NEEDS_SANDBOX = 1 << 1, // a challenge or a match leaves it out
    STARTS_SECTION = 1 << 2,
    NEEDS_BATTLE = 1 << 3,
    IS_INSTRUMENT = 1 << 4, // a battle shows it only with the instruments
};

static const struct command {
    action_id id;
    icon picture;
    const char *label;
    unsigned needs;
    const tool *takes; // may be NULL
} COMMANDS[] = {
    {ACTION_ATTACK, ICON_ATTACK, "Attack", NEEDS_SELECTION | NEEDS_BATTLE, &ATTACK_TOOL},
    {ACTION_STOP, ICON_STOP, "Stop", NEEDS_SELECTION, NULL},
    {ACTION_HOLD, ICON_HOLD, "Hold", NEEDS_SELECTION, NULL},
    {ACTION_PATROL, ICON_PATROL, "Patrol", NEEDS_SELECTION, &PATROL_TOOL},
    {ACTION_RANGE, ICON_RANGE, "Surround", NEEDS_SELECTION, &RANGE_TOOL},
    {ACTION_APPROACH, ICON_APPROACH, "Approach", NEEDS_SELECTION | IS_INSTRUMENT, &APPROACH_TOOL},
    {ACTION_SHUTTLE, ICON_SHUTTLE, "Shuttle", NEEDS_SELECTION | IS_INSTRUMENT, &SHUTTLE_TOOL},
    {ACTION_WITHIN, ICON_WITHIN, "Within", NEEDS_SELECTION | IS_INSTRUMENT, &WITHIN_TOOL},
    {ACTION_MATCH_SPEED, ICON_MATCH, "Match speed", NEEDS_SELECTION | STARTS_SECTION, NULL},
    {ACTION_FOLLOW, ICON_FOLLOW, "Watch", NEEDS_SELECTION, NULL},
    {ACTION_MORE_ORDERS, ICON_MORE, "More", NEEDS_SELECTION | IS_INSTRUMENT, NULL},
    {ACTION_FREEZE, ICON_FREEZE, "Freeze", NEEDS_SELECTION | NEEDS_SANDBOX | STARTS_SECTION, NULL},
    {ACTION_JOIN, ICON_JOIN, "Join", NEEDS_SELECTION | NEEDS_SANDBOX, &JOIN_TOOL},
    {ACTION_REMOVE, ICON_REMOVE, "Remove", NEEDS_SELECTION | NEEDS_SANDBOX, NULL},
    {ACTION_BUILD, ICON_BUILD, "Build", NEEDS_SANDBOX | STARTS_SECTION, &BUILD_TOOL},
    {ACTION_SPAWN, ICON_PLUS, "Spawn", NEEDS_SANDBOX, &SPAWN_TOOL},
};

static bool is_offered(const hud_state *hud, const struct command *entry) {
    const session *play = runs_play(hud->runs);
    bool is_battle = battle_is_armed(session_battle(play));
    if (entry->needs & NEEDS_BATTLE) return is_battle;
    if (entry->needs & NEEDS_SANDBOX && (hud->runs->plan->goals.is_scored || session_match(play)))
        return false;
    return !(entry->needs & (IS_INSTRUMENT | NEEDS_SANDBOX)) || !is_battle ||
           hud->viewport->shows_instruments;
}

static bool is_on(const hud_state *hud, const struct command *entry) {
    switch (entry->id) {
    case ACTION_MATCH_SPEED: return hud->commander->matches_speed;
    case ACTION_FOLLOW: return hud->viewport->is_following;
    case ACTION_MORE_ORDERS: return hud->shows_more_orders;
    default: return hud->tools->active == entry->takes;
    }
}

static ui_button button_for(const hud_state *hud, const struct command *entry, bool has_label) {
    ui_button button = action_button(entry->id, 0, entry->picture, has_label ? entry->label : NULL);
    bool is_foreign = entry->id != ACTION_FOLLOW && selection_is_foreign(hud->commander);
    button.is_disabled = entry->needs & NEEDS_SELECTION && (hud->commander->chosen.count == 0 || is_foreign);
    button.is_on = !button.is_disabled && is_on(hud, entry);
    return button;
}

// With labels on the first `labelled` commands.
static float row_width(const hud_state *hud, ui *widgets, int labelled) {
    float width = 0;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!is_offered(hud, &COMMANDS[i])) continue;
        ui_button button = button_for(hud, &COMMANDS[i], i < labelled);
        width += ui_button_width(widgets, &button) + (COMMANDS[i].needs & STARTS_SECTION ? UI_CORNER : 0);
    }
    return width;
}

static void draw_instruments_switch(const hud_state *hud, ui *widgets, box area) {
    if (ui_region_add(widgets, area, (action_request){ACTION_INSTRUMENTS, 0},
                      ACTIONS[ACTION_INSTRUMENTS].tip))
        draw_rounded(widgets->target, area, UI_CORNER, COLOUR_RAISED);
    ui_checkbox(widgets, box_centre(cut_left(&area, CHECKBOX_WIDTH)), hud->viewport->shows_instruments);
    ui_text(widgets, area, TEXT_BOLD, colour_mix(COLOUR_MUTED, COLOUR_TEXT, 0.5F), "Instruments");
}

void command_bar_draw(const hud_state *hud, ui *widgets, box row) {
    row = box_centred(row, row.width, CONSOLE_BUTTON_HEIGHT);
    draw_instruments_switch(hud, widgets, cut_right(&row, SWITCH_WIDTH));
    int labelled = COUNT_OF(COMMANDS);
    while (labelled > 0 && row_width(hud, widgets, labelled) > row.width) labelled--;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!is_offered(hud, &COMMANDS[i])) continue;
        if (COMMANDS[i].needs & STARTS_SECTION)
            draw_box(widgets->target, box_centred(cut_left(&row, UI_CORNER), 1, row.height - UI_MARGIN),
                     COLOUR_BORDER);
        ui_button button = button_for(hud, &COMMANDS[i], i < labelled);
        ui_button_draw(widgets, cut_left(&row, ui_button_width(widgets, &button)), &button);
    }
}

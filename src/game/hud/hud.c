// Opens and shuts tabs and dialogs, and moves the hints on.
#include "game/hud/hud.h"

#include "game/lab/presets.h"
#include "game/lab/why.h"
#include "game/session/armies.h"
#include "game/session/orders.h"
#include "game/tools/pointing.h"
#include "game/view/overlays.h"
#include "platform/paths.h"

#include <stdlib.h>

#define LAST_LESSON_SECONDS 15.0F // it is only a suggestion, so it does not wait to be followed

void hud_init(hud_state *hud, lab_state *lab, tool_state *tools, ui_scroll *scrolls) {
    *hud = (hud_state){lab,
                       tools,
                       tools->commander,
                       tools->runs,
                       tools->viewport,
                       tools->feedback,
                       .scrolls = scrolls,
                       .had_instruments = true};
    setup_init(&hud->setup, hud->runs, hud->feedback);
}

void hud_free(hud_state *hud) {
    thumbnail_end(&hud->painter, NULL);
    catalogue_free(&hud->library);
    setup_free(&hud->setup);
}

layout_wishes hud_layout_wishes(const hud_state *hud) {
    const scenario *plan = hud->runs->plan;
    return (layout_wishes){
        .has_console = true,
        .has_band = plan && (plan->goals.given || hud->is_first_screen || hud->viewport->shows_battle),
        .has_side_panel = !hud->side_is_folded,
        .has_strips = overlay_is_on(viewport_overlays(hud->viewport), OVERLAY_STRIPS),
        .has_time_line = hud->shows_time_line,
        .is_split = runs_are_split(hud->runs)};
}

// A match has no spawn tool, and while a sandbox is painted that tab has its palette.
static void show_tab(hud_state *hud, side_tab tab) {
    bool is_palette = tab == TAB_SPAWN && armies_are_being_painted(hud->runs);
    if (tab == TAB_SPAWN && !is_palette && session_match(runs_play(hud->runs))) return;
    tool_choose(hud->tools, is_palette ? &PAINT_TOOL : tab == TAB_SPAWN ? &SPAWN_TOOL : &SELECT_TOOL);
    if (tab == TAB_TUNE) presets_load(hud->lab);
    hud->tab = tab == TAB_SPAWN && !is_palette ? TAB_ORDERS : tab;
    hud->scrolls[SCROLL_SIDE].offset = 0;
    hud->side_is_folded = false;
}

static void toggle_tab(hud_state *hud, side_tab tab) {
    show_tab(hud, hud_shows_tab(hud, tab) ? TAB_ORDERS : tab);
}

// About the unit under the pointer, if that is a new question.
static void ask_why(hud_state *hud) {
    muster_unit_id pointed =
        viewport_points_at_map(hud->viewport) ? unit_under_pointer(hud->tools) : (muster_unit_id){0};
    if (pointed.serial && (!hud_shows_tab(hud, TAB_WHY) || pointed.serial != why_subject(hud->lab).serial))
        why_ask_unit(hud->lab, (int)pointed.serial);
    else
        toggle_tab(hud, TAB_WHY);
}

static void toggle_more_orders(hud_state *hud) {
    hud->shows_more_orders = !hud->shows_more_orders;
    if (hud->shows_more_orders) order_needs_selection(hud->commander);
}

static void show_dialog(hud_state *hud, dialog which) {
    hud->open_dialog = which;
    hud->scrolls[SCROLL_DIALOG] = (ui_scroll){0};
}

static void toggle_dialog(hud_state *hud, dialog which) {
    show_dialog(hud, hud->open_dialog == which ? DIALOG_NONE : which);
}

static void toggle_help(hud_state *hud) {
    hud->help = battle_is_armed(session_battle(runs_play(hud->runs))) ? HELP_BATTLES : HELP_BASICS;
    toggle_dialog(hud, DIALOG_HELP);
}

static void show_category(hud_state *hud, category kind) {
    problem error;
    if (catalogue_load(&hud->library, kind, hud->runs->store, &error))
        show_dialog(hud, DIALOG_BROWSER);
    else
        feedback_tell(hud->feedback, NOTICE_ERROR, "%s", error.text);
}

static void toggle_browser(hud_state *hud) {
    const scenario_goals *goals = &hud->runs->plan->goals;
    category of_level = goals->is_scored ? CATEGORY_CHALLENGES : CATEGORY_TOUR;
    if (hud->open_dialog == DIALOG_BROWSER)
        hud->open_dialog = DIALOG_NONE;
    else
        show_category(hud, goals->given ? of_level : hud->library.kind);
}

static void show_setup(hud_state *hud, way_to_play way) {
    setup_open(&hud->setup, way);
    show_dialog(hud, DIALOG_SETUP);
}

bool hud_act(hud_state *hud, action_request request) {
    switch (request.action) {
    case ACTION_TAB: show_tab(hud, (side_tab)request.argument); break;
    case ACTION_WHY: ask_why(hud); break;
    case ACTION_TUNE: toggle_tab(hud, TAB_TUNE); break;
    case ACTION_PLOTS: toggle_tab(hud, TAB_PLOTS); break;
    case ACTION_SPAWN: show_tab(hud, hud->tools->active == &SPAWN_TOOL ? TAB_ORDERS : TAB_SPAWN); break;
    case ACTION_FOLD: hud->side_is_folded = !hud->side_is_folded; break;
    case ACTION_MORE_ORDERS: toggle_more_orders(hud); break;
    case ACTION_TIME_LINE: hud->shows_time_line = !hud->shows_time_line; break;
    case ACTION_HELP: toggle_help(hud); break;
    case ACTION_HELP_PAGE: hud->help = (help_page)request.argument; break;
    case ACTION_MENU: toggle_dialog(hud, DIALOG_MENU); break;
    case ACTION_RESULT: toggle_dialog(hud, DIALOG_RESULT); break;
    case ACTION_BROWSE: toggle_browser(hud); break;
    case ACTION_CATEGORY: show_category(hud, (category)request.argument); break;
    case ACTION_SET_UP: show_setup(hud, (way_to_play)request.argument); break;
    case ACTION_BATTLES: show_setup(hud, WAY_COUNT); break;
    case ACTION_CLOSE_DIALOG: hud->open_dialog = DIALOG_NONE; break;
    default: return setup_act(&hud->setup, request);
    }
    return true;
}

static void note_what_was_tried(hud_state *hud, unsigned items) {
    if (items & NEWS_SELECTED && hud->commander->chosen.count > 0 && hud->next_lesson == LESSON_SELECT)
        hud->next_lesson = LESSON_ORDER;
    if (items & NEWS_ORDERED && hud->next_lesson <= LESSON_ORDER) hud->next_lesson = LESSON_SWITCH_MODE;
    if (items & NEWS_TRIED_ANOTHER_MODE) hud->next_lesson = LESSON_NONE;
    if (items & NEWS_DREW_FRONT) hud->has_drawn_front = true;
    if (items & NEWS_DREW_LINE) hud->has_drawn_line = true;
}

static bool is_first_scenario(const scenario *plan) {
    problem ignored;
    char *path = bundle_path(BUNDLE_FIRST_SCENARIO, &ignored);
    bool is_same = path && path_is_same_file(path, plan->path);
    free(path);
    return is_same;
}

static void fold_side_for_view(hud_state *hud, unsigned items) {
    bool has_instruments = hud->viewport->shows_instruments;
    if (has_instruments != hud->had_instruments || (items & NEWS_OPENED && !has_instruments))
        hud->side_is_folded = !has_instruments;
    if (items & (NEWS_SPLIT | NEWS_WHOLE))
        hud->side_is_folded = runs_are_split(hud->runs) || !has_instruments;
    hud->had_instruments = has_instruments;
}

static void follow_painting(hud_state *hud, unsigned items) {
    bool is_painting = armies_are_being_painted(hud->runs);
    if (is_painting && (!hud->was_painting || items & NEWS_STARTED)) {
        hud->tab = TAB_SPAWN;
        hud->scrolls[SCROLL_SIDE].offset = 0;
        hud->side_is_folded = false;
    } else if (!is_painting && hud->was_painting) {
        hud->tab = hud->tab == TAB_SPAWN ? TAB_ORDERS : hud->tab;
        hud->side_is_folded = runs_are_split(hud->runs) || !hud->viewport->shows_instruments;
    }
    hud->was_painting = is_painting;
}

void hud_hear(hud_state *hud, unsigned items) {
    note_what_was_tried(hud, items);
    if (items & NEWS_STARTED) hud->marked = (tick_span){0};
    if (hud->marked.last > 0) hud->marked = seek_clip_span(hud->runs, hud->marked);
    if (items & NEWS_STARTED) hud->shows_time_line |= session_track_counts(runs_play(hud->runs)).to_come > 0;
    if (items & NEWS_OPENED) {
        hud->is_first_screen = is_first_scenario(hud->runs->plan);
        hud->shows_time_line |= hud->runs->plan->replay.given;
        hud->scrolls[SCROLL_SIDE].offset = 0;
    }
    fold_side_for_view(hud, items);
    follow_painting(hud, items);
    if (items & NEWS_ASKED_WHY) show_tab(hud, TAB_WHY);
    if (items & NEWS_LEVEL_ENDED && !hud->open_dialog) hud->open_dialog = DIALOG_RESULT;
    bool is_stale_result = hud->open_dialog == DIALOG_RESULT && !hud->runs->level.has_ended;
    if (is_stale_result || items & (NEWS_OPENED | NEWS_EDITOR_OPENED)) hud->open_dialog = DIALOG_NONE;
}

void hud_update(hud_state *hud, float seconds) {
    if (hud->next_lesson == LESSON_SWITCH_MODE) hud->last_lesson_seconds += seconds;
    if (hud->last_lesson_seconds > LAST_LESSON_SECONDS) hud->next_lesson = LESSON_NONE;
}

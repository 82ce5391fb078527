// The console's one line of advice: the most pressing thing that there is to say.
#include "game/hud/panels.h"
#include "game/input/key_text.h"
#include "game/session/allegiance.h"
#include "game/session/armies.h"

#define DOT_WIDTH 22.0F

typedef struct hint {
    colour paint;
    phrase words;
} hint;

static const char *const LESSONS[] = {
    [LESSON_SELECT] = "Drag a box around some units, then right-click to send them.",
    [LESSON_ORDER] = "Right-click the ground to send them. Hold Shift to add waypoints.",
    [LESSON_SWITCH_MODE] = "Press {next_mode} to give them the same order in the next mode.",
    [LESSON_NONE] = NULL,
};

static bool has_running_order(const hud_state *hud) {
    const order_log *orders = &runs_history(hud->runs)->orders;
    for (uint32_t i = 0; i < orders->count; i++)
        if (orders->stories[i].info.result == MUSTER_RESULT_ACTIVE) return true;
    return false;
}

// What a new player has yet to try, or NULL.
static const char *suggestion(const hud_state *hud) {
    uint32_t selected = hud->commander->chosen.count;
    muster_mode mode = muster_world_mode(runs_world(hud->runs));
    if (skirmish_advice(hud)) return skirmish_advice(hud);
    if (hud->runs->level.waits_for_order) return "Take your time: the clock starts with your first order.";
    if (armies_are_being_painted(hud->runs))
        return selected > 0 ? "Give them a plan: {attack} and a click, a right-click, or {hold} to hold."
                            : "Paint armies, or select some and give them a plan. Then press Go.";
    if (runs_are_split(hud->runs) || hud->runs->plan->goals.given) return NULL;
    if (commanded_team(runs_play(hud->runs)) == NO_TEAM)
        return "You are watching. Click a colour above to take command.";
    if (selection_is_foreign(hud->commander))
        return "Not yours to command. {why} says what it is doing, and why.";
    if (battle_is_armed(session_battle(runs_play(hud->runs))))
        return selected > 0 ? "{attack}, then a click, attack-moves. Right-click moves, or attacks an enemy."
                            : NULL;
    if (LESSONS[hud->next_lesson]) return LESSONS[hud->next_lesson];
    if (mode == MUSTER_MODE_FORMATION && selected > 1 && !hud->has_drawn_front)
        return "Right-drag to draw their front rank, from its left end to its right.";
    if (mode == MUSTER_MODE_ALLOCATION && selected > 1 && !hud->has_drawn_line && !has_running_order(hud))
        return "Right-drag to draw a line for them to stand along.";
    return NULL;
}

static hint replay_hint(const hud_state *hud) {
    const session *play = runs_play(hud->runs);
    hint state = {COLOUR_INFO, {{0}}};
    if (session_divergence_is_a_fault(play))
        state = (hint){COLOUR_BAD, phrase_of(", which has diverged")};
    else if (session_divergence(play))
        state = (hint){COLOUR_WARNING, phrase_of(" from another version, which plays differently")};
    return (hint){state.paint, phrase_of("A replay of %s%s. Give an order to take over.",
                                         phrase_ticks(hud->runs->plan->replay.ticks).text, state.words.text)};
}

static hint hint_now(const hud_state *hud) {
    const pace *clock = &hud->runs->clock;
    const session *play = runs_play(hud->runs);
    if (hud->tools->active->hint) return (hint){COLOUR_ACCENT, phrase_of("%s", hud->tools->active->hint)};
    phrase warning = skirmish_warning(hud);
    if (warning.text[0]) return (hint){COLOUR_BAD, warning};
    phrase course = time_line_hint(hud);
    if (course.text[0] && !clock->is_behind) return (hint){COLOUR_INFO, course};
    if (clock->is_behind)
        return (hint){COLOUR_WARNING, phrase_of("The simulation cannot keep pace: it runs at %.2g×, not %g×.",
                                                (double)clock->achieved, (double)pace_speed(clock))};
    if (session_is_replaying(play) && !runs_are_split(hud->runs)) return replay_hint(hud);
    if (runs_shown(hud->runs)->plays_solution)
        return (hint){COLOUR_INFO, phrase_of("This is the solution. Press {restart} to try it yourself.")};
    const char *untried = hud->runs->plan->defence ? defence_hint(play) : suggestion(hud);
    if (untried) return (hint){COLOUR_ACCENT, phrase_of("%s", untried)};
    return (hint){COLOUR_FAINT, phrase_of(hud->commander->chosen.count > 0
                                              ? "Right-click to move. With Shift, it adds a waypoint."
                                              : "Click a unit, or drag a box, to select.")};
}

void hint_draw(const hud_state *hud, ui *widgets, box row) {
    hint said = hint_now(hud);
    said.words = phrase_of("%s", key_text(widgets->keys, said.words.text).text);
    cut_left(&row, UI_CORNER);
    draw_disc(widgets->target, vec_add(box_centre(cut_left(&row, DOT_WIDTH)), (vec){-1, 0}), 3, said.paint);
    bool fits = text_width(widgets->faces, TEXT_BODY, said.words.text) <= row.width;
    ui_text(widgets, row, fits ? TEXT_BODY : TEXT_SMALL, said.paint, said.words.text);
    if (!fits) ui_region_add(widgets, row, (action_request){ACTION_HINT, 0}, said.words.text);
}

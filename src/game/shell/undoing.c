// Keeps the last few runs that were replaced, within a budget of memory, and swaps them back in.
#include "game/shell/undoing.h"

#include "game/session/split.h"
#include "game/shell/app.h"

#include <string.h>

#define MOST_KEPT_BYTES ((size_t)256 << 20) // of snapshots, which are most of a run

static kept_run take(undo_state *undo, int index) {
    kept_run taken = undo->kept[index];
    undo->count--;
    memmove(&undo->kept[index], &undo->kept[index + 1], (size_t)(undo->count - index) * sizeof taken);
    return taken;
}

static void insert(undo_state *undo, int index, const kept_run *run) {
    memmove(&undo->kept[index + 1], &undo->kept[index], (size_t)(undo->count - index) * sizeof *run);
    undo->kept[index] = *run;
    undo->count++;
}

static void forget(app *game, int index) {
    kept_run old = take(&game->undo, index);
    runs_free_sides(&old.runs);
    selection_free(&old.chosen);
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_free(&old.groups[i]);
    bool is_shared = old.runs.plan == game->runs.plan;
    for (int i = 0; i < game->undo.count; i++) is_shared |= old.runs.plan == game->undo.kept[i].runs.plan;
    if (!is_shared) scenario_free(old.runs.plan);
}

// The stages are not copied, so only one of the two may keep them.
static kept_run pack(app *game) {
    kept_run packed = {game->runs, .lens = game->viewport.lens};
    bool has_memory = selection_add_all(&packed.chosen, &game->commander.chosen);
    for (int i = 0; i < CONTROL_GROUPS; i++)
        has_memory &= selection_add_all(&packed.groups[i], &game->commander.groups[i]);
    feedback_check_memory(&game->feedback, has_memory);
    return packed;
}

static void keep(undo_state *undo, const kept_run *run, bool loses_work) {
    insert(undo, undo->count, run);
    undo->is_unsettled = true;
    undo->owes_offer = loses_work && runs_have_work(&run->runs);
}

void undoing_set_aside(app *game, bool loses_work) {
    if (!game->runs.plan) return;
    undoing_settle(game);
    kept_run present = pack(game);
    keep(&game->undo, &present, loses_work);
    memset(game->runs.sides, 0, sizeof game->runs.sides);
}

void undoing_end_split(app *game) {
    kept_run other = pack(game);
    bool had_own_orders = game->runs.is_unlinked;
    stage dropped = split_end(&game->runs);
    bool is_peer = dropped.rival != NULL;
    other.runs = game->runs;
    other.runs.sides[0] = dropped;
    keep(&game->undo, &other, had_own_orders);
    if (is_peer) forget(game, game->undo.count - 1);
}

static size_t bytes_of(const run_state *runs) {
    size_t bytes = 0;
    for (int side = 0; side < runs->side_count; side++) bytes += timeline_read(runs->sides[side].play).bytes;
    return bytes;
}

// The newest stays, and so does the newest that the player has worked on. Older ones stay if they were worked
// on, and fit.
static void trim(app *game) {
    undo_state *undo = &game->undo;
    const run_state *newest = undo->count > 1 ? &undo->kept[undo->count - 1].runs : NULL;
    // A second restart in a row must not stand between the player and the run before the first.
    if (newest && !runs_have_work(newest) && newest->plan == game->runs.plan) forget(game, undo->count - 1);
    size_t bytes = 0;
    int staying = 0;
    bool has_kept_work = false;
    for (int i = undo->count; i-- > 0;) {
        const run_state *runs = &undo->kept[i].runs;
        bool fits = staying < MOST_KEPT_RUNS && bytes + bytes_of(runs) <= MOST_KEPT_BYTES;
        if (staying > 0 && (!runs_have_work(runs) || (has_kept_work && !fits))) {
            forget(game, i);
            continue;
        }
        bytes += bytes_of(runs);
        has_kept_work |= runs_have_work(runs);
        staying++;
    }
}

void undoing_settle(app *game) {
    undo_state *undo = &game->undo;
    if (!undo->is_unsettled) return;
    trim(game);
    if (undo->owes_offer)
        feedback_offer(&game->feedback, (action_request){ACTION_UNDO, 0}, "Undo",
                       "Your last run is kept. {undo} brings it back.");
    undo->is_unsettled = undo->owes_offer = false;
}

static void unpack(app *game, const kept_run *run) {
    run_state *runs = &game->runs;
    unsigned items = NEWS_STARTED | NEWS_WALLS_REPLACED;
    if (run->runs.plan != runs->plan) items |= NEWS_OPENED;
    if (runs_are_split(&run->runs) != runs_are_split(runs))
        items |= runs_are_split(runs) ? NEWS_WHOLE : NEWS_SPLIT;
    *runs = run->runs;
    runs->clock.paused = true;
    runs->sources = file_watch_begin(runs->plan); // or a reload that is undone would come again at once
    game->feedback.messages = (notices){0};
    game->feedback.clicks = (ripples){0};
    feedback_post(&game->feedback, items);
    app_spread_news(game);
    commander_free(&game->commander);
    game->commander.chosen = run->chosen;
    memcpy(game->commander.groups, run->groups, sizeof run->groups);
    game->viewport.lens = run->lens; // the next layout fits it to the window as that is now
}

void undoing_step(app *game, bool is_back) {
    undo_state *undo = &game->undo;
    if (undo->count == 0) {
        feedback_tell(&game->feedback, NOTICE_NEWS,
                      "No run has been replaced. To take back an order, rewind on the time line.");
        return;
    }
    kept_run present = pack(game), wanted = take(undo, is_back ? undo->count - 1 : 0);
    insert(undo, is_back ? 0 : undo->count, &present);
    unpack(game, &wanted);
    feedback_offer(&game->feedback, (action_request){is_back ? ACTION_REDO : ACTION_UNDO, 0},
                   is_back ? "Redo" : "Undo", "Back in %s at %s, and paused.", game->runs.plan->name,
                   phrase_ticks(seek_tick(&game->runs)).text);
}

void undoing_free(app *game) {
    while (game->undo.count > 0) forget(game, 0);
    runs_free_sides(&game->runs);
    scenario_free(game->runs.plan);
}

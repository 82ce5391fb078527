// `muster compare`: one scenario under several modes, sets of settings, and the peer.
#include "bench/peer.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/grid_command.h"
#include "platform/substrings.h"

#include <string.h>

enum { OPTION_MODE = GRID_OPTION_OWN, OPTION_SET, OPTION_SETTINGS, OPTION_PEER };
enum { MOST_MODES = 16, MOST_TUNINGS = 64 };

static const struct option long_options[] = {{"mode", required_argument, NULL, OPTION_MODE},
                                             {"set", required_argument, NULL, OPTION_SET},
                                             {"settings", required_argument, NULL, OPTION_SETTINGS},
                                             {"peer", optional_argument, NULL, OPTION_PEER},
                                             GRID_OPTIONS};

static const char HELP[] =
    "Usage: muster compare FILE... [options]\n\n"
    "Plays a scenario in several variants, and prints the score of each. With none of the first four "
    "options,\n"
    "those are every mode and the peer. Otherwise each mode is played as it is, and with each --set and "
    "--settings.\n\n"
    "Options:\n"
    "      --mode A,B         the modes, for orders that name none (default: the scenario's)\n"
    "      --set K=V,K=V      a variant with these settings; may be given many times\n"
    "      --settings FILE    a variant with this settings file or preset; may be given many times\n"
    "      --peer[=K=V,K=V]   DetourCrowd, tuned or with these changes; may be given many times\n";

typedef struct tuning {
    const char *text;
    bool is_file;
} tuning;

typedef struct comparison {
    const char *modes[MOST_MODES];
    tuning tunings[1 + MOST_TUNINGS]; // the first changes nothing
    const char *peers[MOST_TUNINGS];  // the changes to each, or NULL
    uint32_t mode_count, tuning_count, peer_count;
} comparison;

static bool take_peer(comparison *wishes, const char *changes, problem *error) {
    if (wishes->peer_count == MOST_TUNINGS)
        return FAIL(error, "that is past the limit of %d peers", MOST_TUNINGS);
    for (uint32_t i = 0; !changes && i < wishes->peer_count; i++) {
        if (!wishes->peers[i]) return true;
    }
    peer_style style = peer_style_rival();
    wishes->peers[wishes->peer_count++] = changes;
    return !changes || peer_style_change(&style, changes, error);
}

static bool take(void *context, grid *all, int option, char *value, problem *error) {
    (void)all;
    comparison *wishes = context;
    if (option == OPTION_PEER) return take_peer(wishes, value, error);
    if (option == OPTION_SET || option == OPTION_SETTINGS) {
        if (wishes->tuning_count > MOST_TUNINGS)
            return FAIL(error, "that is past the limit of %d variants", MOST_TUNINGS);
        wishes->tunings[wishes->tuning_count++] = (tuning){value, option == OPTION_SETTINGS};
    }
    for (const char *mode; option == OPTION_MODE && (mode = strsep(&value, ","));) {
        if (wishes->mode_count == MOST_MODES)
            return FAIL(error, "that is past the limit of %d modes", MOST_MODES);
        wishes->modes[wishes->mode_count++] = mode;
    }
    return true;
}

// The mode is set last, since it is what the line is named for.
static bool add_variant(grid_axis *axis, const char *mode, tuning tuned, problem *error) {
    grid_choice *choice = grid_add_choice(axis, tuned.text ? tuned.text : mode ? mode : "as written");
    if (!choice || (mode && tuned.text && !grid_prefix_label(choice, mode))) return FAIL_NO_MEMORY(error);
    if (tuned.text && !(tuned.is_file ? grid_add_change(&choice->adds, NULL, tuned.text, error)
                                      : grid_read_changes(&choice->adds, choice->text, error)))
        return false;
    return !mode || grid_add_change(&choice->adds, "mode", mode, error);
}

static bool add_peer(grid_axis *axis, const char *changes, problem *error) {
    grid_choice *choice = grid_add_choice(axis, changes ? changes : "DetourCrowd (peer)");
    if (!choice || (changes && !grid_prefix_label(choice, "DetourCrowd"))) return FAIL_NO_MEMORY(error);
    choice->adds.is_peer = true;
    choice->adds.peer_changes = changes;
    return true;
}

// A file that cannot be read is refused later.
static bool peer_suits_all(const grid *all) {
    const grid_axis *files = &all->axes[0];
    bool suits = true;
    for (uint32_t i = 0; suits && i < files->count; i++) {
        problem cause;
        scenario *plan = scenario_load_with(files->choices[i].adds.file, &all->common.map, &cause);
        suits = !plan || peer_can_play(plan, &cause);
        if (!suits)
            console_line(stderr, "muster: warning: %s: %s; the peer is left out", plan->path, cause.text);
        scenario_free(plan);
    }
    return suits;
}

static bool finish(void *context, grid *all, problem *error) {
    comparison *wishes = context;
    if (!wishes->mode_count && wishes->tuning_count == 1 && !wishes->peer_count) {
        for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++)
            wishes->modes[wishes->mode_count++] = muster_mode_name(mode);
        wishes->peer_count = peer_suits_all(all);
    }
    grid_axis *axis = &all->axes[all->axis_count++];
    axis->name = "variant";
    for (uint32_t mode = 0; mode == 0 || mode < wishes->mode_count; mode++) {
        for (uint32_t i = 0; i < wishes->tuning_count; i++) {
            if (!add_variant(axis, wishes->modes[mode], wishes->tunings[i], error)) return false;
        }
    }
    for (uint32_t i = 0; i < wishes->peer_count; i++) {
        if (!add_peer(axis, wishes->peers[i], error)) return false;
    }
    if (wishes->peer_count) {
        peer_style best = peer_style_rival();
        problem_set(&all->footnote, "The peer's settings: %s", peer_style_text(&best).text);
    }
    return true;
}

int command_compare(int argument_count, char **arguments) {
    comparison wishes = {.tuning_count = 1};
    return grid_command_run(&(grid_command){"muster compare", HELP, long_options, take, finish, &wishes},
                            argument_count, arguments);
}

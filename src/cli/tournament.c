// `muster tournament`: the computer's strengths play each other on seeded maps, and a table says who won.
#include "bench/tournament.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/map_arguments.h"
#include "files/text/words.h"
#include "platform/arguments.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PAIRINGS = 16,
    MOST_SEEDS = 10000,
    USUAL_SEEDS = 20,
    TICKS_A_MINUTE = 60 * MUSTER_TICKS_PER_SECOND
};
enum { OPTION_SEEDS = 256, OPTION_FROM, OPTION_MAP, OPTION_JOBS, OPTION_GAMES, OPTION_ONCE };

static const char COMMAND[] = "muster tournament";

typedef struct pairing {
    opponent_strength a, b;
} pairing;

static const pairing USUAL_PAIRINGS[] = {
    {OPPONENT_CAPTAIN, OPPONENT_RECRUIT}, {OPPONENT_GENERAL, OPPONENT_CAPTAIN},
    {OPPONENT_GENERAL, OPPONENT_RUSHER},  {OPPONENT_RECRUIT, OPPONENT_RECRUIT},
    {OPPONENT_CAPTAIN, OPPONENT_CAPTAIN}, {OPPONENT_GENERAL, OPPONENT_GENERAL},
};

typedef struct request {
    pairing pairings[MOST_PAIRINGS];
    uint32_t pairing_count;
    uint32_t first_seed, seed_count, jobs;
    const char *map_path;
    map_choice map;
    bool lists_games, plays_once;
} request;

static void print_help(void) {
    puts("Usage: muster tournament [A:B...] [options]\n\n"
         "Plays skirmishes between two strengths of the computer, with no window, and prints who won.\n"
         "A and B are recruit, captain, general or rusher. Two that differ play each map from both starts.\n"
         "With no pairing, each strength plays the one below it and itself, and the general the rusher.\n\n"
         "Options:\n"
         "      --seeds N          play on N seeded maps (default: 20)\n"
         "      --from SEED        the first of their seeds (default: 1)\n"
         "      --map FILE         play on this map instead\n" MAP_OPTIONS_HELP
         "      --once             play each map from one start only, taking them in turn\n"
         "      --games            list every game too\n"
         "      --jobs N           play N games at a time (default: one for each core)\n"
         "  -h, --help             show this\n\n"
         "Exit status: 0 done, 2 bad usage, bad input or a game that did not end.");
}

// ---- Options. These return 0, or the exit status of a usage error that they have printed ----------------

static int parse_strength(const char *word, opponent_strength *strength) {
    const char *names[OPPONENT_STRENGTH_COUNT];
    for (int i = 0; i < OPPONENT_STRENGTH_COUNT; i++) names[i] = opponent_strength_name((opponent_strength)i);
    int found = words_find(WORDS(names), word);
    if (found < 0)
        return console_usage_error(COMMAND, "a strength is %s, not \"%s\"", words_join(WORDS(names)).text,
                                   word);
    *strength = (opponent_strength)found;
    return 0;
}

static int parse_pairing(request *asked, char *text) {
    char *colon = strchr(text, ':');
    if (!colon)
        return console_usage_error(COMMAND, "a pairing is A:B, such as general:captain, not \"%s\"", text);
    if (asked->pairing_count == MOST_PAIRINGS)
        return console_usage_error(COMMAND, "that is past the limit of %d pairings", MOST_PAIRINGS);
    *colon = '\0';
    pairing *pair = &asked->pairings[asked->pairing_count++];
    int status = parse_strength(text, &pair->a);
    return status ? status : parse_strength(colon + 1, &pair->b);
}

static int parse_option(request *asked, int option, const char *value) {
    switch (option) {
    case OPTION_SEEDS:
        return console_parse_count(COMMAND, "--seeds", value, 1, MOST_SEEDS, &asked->seed_count);
    case OPTION_FROM: return console_parse_count(COMMAND, "--from", value, 0, INT32_MAX, &asked->first_seed);
    case OPTION_JOBS: return console_parse_count(COMMAND, "--jobs", value, 1, HEATS_MOST_JOBS, &asked->jobs);
    case OPTION_MAP: return console_parse_path(COMMAND, value, &asked->map_path);
    case OPTION_ONCE: asked->plays_once = true; return 0;
    case OPTION_GAMES: asked->lists_games = true; return 0;
    default: return map_option_parse(COMMAND, option, value, &asked->map);
    }
}

// False if there is nothing to play.
static bool parse(request *asked, int argument_count, char **arguments, int *status) {
    static const struct option options[] = {MAP_OPTIONS,
                                            {"seeds", required_argument, NULL, OPTION_SEEDS},
                                            {"from", required_argument, NULL, OPTION_FROM},
                                            {"map", required_argument, NULL, OPTION_MAP},
                                            {"jobs", required_argument, NULL, OPTION_JOBS},
                                            {"once", no_argument, NULL, OPTION_ONCE},
                                            {"games", no_argument, NULL, OPTION_GAMES},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option;
         !*status && (option = getopt_long(argument_count, arguments, ":h", options, NULL)) != -1;) {
        if (option == 'h') {
            print_help();
            return false;
        }
        *status = option == '?' || option == ':' ? console_option_error(COMMAND, option, arguments, options)
                                                 : parse_option(asked, option, optarg);
    }
    for (int i = optind; !*status && i < argument_count; i++) *status = parse_pairing(asked, arguments[i]);
    if (!*status && !asked->map_path && !map_choice_is_usual(&asked->map))
        *status = console_usage_error(COMMAND, "--walls and --cell need --map");
    if (asked->pairing_count == 0) {
        memcpy(asked->pairings, USUAL_PAIRINGS, sizeof USUAL_PAIRINGS);
        asked->pairing_count = sizeof USUAL_PAIRINGS / sizeof *USUAL_PAIRINGS;
    }
    return *status == 0;
}

// ---- The table ------------------------------------------------------------------------------------------

static uint32_t games_of(const request *asked, pairing pair) {
    return asked->seed_count * (pair.a == pair.b || asked->plays_once ? 1 : 2);
}

// In a pairing's game of this number.
static uint32_t side_of_a(const request *asked, uint32_t game) {
    return asked->plays_once ? game % 2 : game / asked->seed_count;
}

static uint32_t schedule(const request *asked, tournament_game *games) {
    uint32_t count = 0;
    for (const pairing *pair = asked->pairings; pair < asked->pairings + asked->pairing_count; pair++) {
        for (uint32_t i = 0; i < games_of(asked, *pair); i++) {
            bool is_swapped = side_of_a(asked, i) == 1;
            games[count++] =
                (tournament_game){.seed = asked->first_seed + i % asked->seed_count,
                                  .sides = {is_swapped ? pair->b : pair->a, is_swapped ? pair->a : pair->b}};
        }
    }
    return count;
}

static double minutes_of(double ticks) {
    return ticks / TICKS_A_MINUTE;
}

static void print_games(const tournament *all) {
    puts(" seed  first    second   winner   minutes      score   units lost");
    for (const tournament_game *game = all->games; game < all->games + all->game_count; game++) {
        static const char *const WINNERS[SKIRMISH_SIDES + 1] = {"first", "second", "draw"};
        printf("%5u  %-8s %-8s %-8s %7.1f  %4u:%-4u    %4u:%u\n", game->seed,
               opponent_strength_name(game->sides[0]), opponent_strength_name(game->sides[1]),
               WINNERS[game->winner], minutes_of(game->ticks), game->scores[0], game->scores[1],
               game->losses[0], game->losses[1]);
    }
    puts("");
}

// Where a strength plays itself, each game counts for both of its starts.
static void print_row(const request *asked, pairing pair, const tournament_game *games) {
    uint32_t count = games_of(asked, pair), wins[SKIRMISH_SIDES] = {0}, draws = 0, on_time = 0;
    uint32_t shortest = UINT32_MAX, longest = 0;
    double ticks = 0, orders = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tournament_game *game = &games[i];

        if (game->winner == SKIRMISH_SIDES)
            draws++;
        else
            wins[game->winner] += game->sides[game->winner] == pair.a;
        on_time += game->is_on_time;
        shortest = game->ticks < shortest ? game->ticks : shortest;
        longest = game->ticks > longest ? game->ticks : longest;
        ticks += game->ticks;
        orders += game->orders[side_of_a(asked, i)];
    }
    printf("%-8s %-8s %5u %6u %7u %6u %8u %8.1f %5.1f %5.1f %9.0f\n", opponent_strength_name(pair.a),
           opponent_strength_name(pair.b), asked->seed_count, wins[0], wins[1], draws, on_time,
           minutes_of(shortest), minutes_of(ticks / count), minutes_of(longest), orders / minutes_of(ticks));
}

static void print_table(const request *asked, const tournament_game *games) {
    puts("                         A's wins from                      minutes        A's orders\n"
         "A        B         maps  first  second  draws  on time    least  mean  most  a minute");
    for (const pairing *pair = asked->pairings; pair < asked->pairings + asked->pairing_count; pair++) {
        print_row(asked, *pair, games);
        games += games_of(asked, *pair);
    }
}

static bool show_progress(void *line, float fraction) {
    progress_line_show(line, "Playing", fraction);
    return true;
}

static bool hold(const request *asked, const scenario *ground, problem *error) {
    tournament_game *games = calloc((size_t)asked->pairing_count * asked->seed_count * 2, sizeof *games);
    if (!games) return FAIL_NO_MEMORY(error);
    progress_line line = progress_line_start();
    tournament all = {ground, games, schedule(asked, games), asked->jobs, {show_progress, &line}};
    bool is_played = tournament_play(&all, error);
    progress_line_clear(&line);
    if (is_played && asked->lists_games) print_games(&all);
    if (is_played) print_table(asked, games);
    free(games);
    return is_played;
}

int command_tournament(int argument_count, char **arguments) {
    request asked = {.first_seed = 1, .seed_count = USUAL_SEEDS};
    int status = EXIT_DONE;
    if (parse(&asked, argument_count, arguments, &status)) {
        problem error;
        map_options chosen = map_choice_options(&asked.map);
        scenario *ground = asked.map_path ? scenario_load_with(asked.map_path, &chosen, &error) : NULL;
        if ((asked.map_path && !ground) || !hold(&asked, ground, &error)) status = console_error(&error);
        scenario_free(ground);
    }
    map_choice_free(&asked.map);
    return status;
}

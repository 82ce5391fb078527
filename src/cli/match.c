// `muster match`: writes the scenario for a way to play.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/map_arguments.h"
#include "files/land/land.h"
#include "files/output/output.h"
#include "platform/interrupt.h"
#include "play/match_setup.h"

#define COMMAND "muster match"

enum { KEEP_GOING = -1, OPTION_MAP = 256, OPTION_SEED, OPTION_STRENGTH };

typedef struct match_request {
    match_setup setup;
    const char *map_path, *strength, *out_path;
    map_choice choice;
} match_request;

static int print_help(void) {
    puts("Usage: muster match WAY OUT [options]\n\n"
         "Writes a scenario with its map, and the starts and points or the keep and entrances that suit it.\n"
         "WAY is sandbox, skirmish or defence. An OUT of - is standard output. `muster OUT` plays it.\n\n"
         "Options:\n"
         "      --seed N           generate the map from this seed (default 1)\n"
         "      --map FILE         use this map, or this scenario's, in place of a generated one\n"
         "      --strength NAME    recruit, captain or general; for defence, easy, normal or hard\n"
         "                         (default: the second)\n" MAP_OPTIONS_HELP
         "  -h, --help             show this\n\n"
         "Exit status: 0 done, 2 bad usage, bad input or a map that does not suit.");
    return EXIT_DONE;
}

// These three return 0, or the exit status of an error that they have printed.
static int parse_option(int option, match_request *request) {
    if (option == OPTION_MAP) return console_parse_path(COMMAND, optarg, &request->map_path);
    if (option == OPTION_SEED)
        return console_parse_count(COMMAND, "--seed", optarg, 0, LAND_MOST_SEED, &request->setup.seed);
    if (option != OPTION_STRENGTH) return map_option_parse(COMMAND, option, optarg, &request->choice);
    request->strength = optarg;
    return 0;
}

static int parse_way(const char *word, match_setup *setup) {
    const char *words[WAY_COUNT];
    for (way_to_play way = 0; way < WAY_COUNT; way++) words[way] = WAYS[way].word;
    int way = words_find(WORDS(words), word);
    if (way < 0)
        return console_usage_error(COMMAND, "WAY must be %s, not \"%s\"", words_join(WORDS(words)).text,
                                   word);
    setup->way = (way_to_play)way;
    return 0;
}

static int parse_strength(const char *word, match_setup *setup) {
    word_list levels = WORDS(WAYS[setup->way].levels);
    if (!levels.words[0]) return console_usage_error(COMMAND, "a sandbox has no --strength");
    int level = words_find(levels, word);
    if (level < 0)
        return console_usage_error(COMMAND, "--strength must be %s, not \"%s\"", words_join(levels).text,
                                   word);
    setup->level = (uint32_t)level;
    return 0;
}

// Returns an exit status, or KEEP_GOING.
static int parse(int argument_count, char **arguments, match_request *request) {
    static const struct option options[] = {{"map", required_argument, NULL, OPTION_MAP},
                                            {"seed", required_argument, NULL, OPTION_SEED},
                                            {"strength", required_argument, NULL, OPTION_STRENGTH},
                                            MAP_OPTIONS,
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argument_count, arguments, ":h", options, NULL)) != -1;) {
        if (option == 'h') return print_help();
        int status = option >= OPTION_MAP ? parse_option(option, request)
                                          : console_option_error(COMMAND, option, arguments, options);
        if (status) return status;
    }
    if (argument_count - optind != 2)
        return console_usage_error(COMMAND, "name the way to play, and then the file to write");
    if (!request->map_path && !map_choice_is_usual(&request->choice))
        return console_usage_error(COMMAND, "--walls and --cell need a --map");
    request->out_path = arguments[optind + 1];
    int status = parse_way(arguments[optind], &request->setup);
    if (!status && request->strength) status = parse_strength(request->strength, &request->setup);
    return status ? status : KEEP_GOING;
}

static bool write_plan(const scenario *plan, const char *path, problem *error) {
    output_file output;
    if (!output_open(&output, path, error)) return false;
    FILE *summary = output.pending ? stdout : stderr;
    (void)fputs(plan->text, output.stream); // the commit finds a failure
    if (!output_commit(&output, error)) return false;
    console_line(summary, "%s: %s", path, plan->name);
    return true;
}

static bool make_match(match_request *request, problem *error) {
    map_options options = map_choice_options(&request->choice);
    scenario *ground = request->map_path ? scenario_load_with(request->map_path, &options, error) : NULL;
    if (request->map_path && !ground) return false;
    if (ground) console_problems("warning", &ground->warnings);
    request->setup.ground = ground;
    bool may_write = !ground || scenario_check_output(ground, request->out_path, error);
    scenario *plan = may_write ? match_setup_make(&request->setup, NULL, error) : NULL;
    interrupt_defer();
    bool done = plan && write_plan(plan, request->out_path, error);
    interrupt_deliver();
    scenario_free(plan);
    scenario_free(ground);
    return done;
}

int command_match(int argument_count, char **arguments) {
    match_request request = {.setup = {.seed = 1, .level = 1}};
    int status = parse(argument_count, arguments, &request);
    problem error;
    if (status == KEEP_GOING) status = make_match(&request, &error) ? EXIT_DONE : console_error(&error);
    map_choice_free(&request.choice);
    return status;
}

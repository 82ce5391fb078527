// The program's entry: picks a subcommand, or opens the game.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/map_arguments.h"
#include "files/text/words.h"
#include "game/game.h"
#include "platform/arguments.h"
#include "platform/disk.h"
#include "platform/process.h"
#include "platform/terminal.h"

#include <string.h>

typedef struct subcommand {
    const char *name, *arguments, *summary;
    int (*start)(int argument_count, char **arguments);
} subcommand;

static const subcommand subcommands[] = {
    {"run", "FILE [options]", "play a scenario or a replay with no window; report, trace or record it",
     command_run},
    {"compare", "FILE...", "score a scenario in several modes and settings, and with DetourCrowd",
     command_compare},
    {"sweep", "FILE...", "score a scenario over a grid of settings", command_sweep},
    {"check", "FILE...", "say what is in scenarios or maps, or what is wrong with them", command_check},
    {"convert", "IN OUT", "write any map as a Muster map, with its walls merged", command_convert},
    {"match", "WAY OUT", "write a battle sandbox, a skirmish or a line to hold, on any map or from a seed",
     command_match},
    {"bench", "[options]", "time Muster and DetourCrowd on the same work", command_bench},
    {"tournament", "[A:B...]", "play the computer's strengths against each other, on seeded maps",
     command_tournament},
};
enum { SUBCOMMAND_COUNT = sizeof subcommands / sizeof *subcommands };

static int print_help(void) {
    puts("Muster: a sandbox for group movement in real-time strategy games.\n\nUsage:");
    printf("  muster %-20s %s\n", "[FILE] [options]",
           "open the game on a scenario or a map; with none, on the yard");
    for (const subcommand *row = subcommands; row < subcommands + SUBCOMMAND_COUNT; row++) {
        printf("  muster %s %-*s %s\n", row->name, 19 - (int)strlen(row->name), row->arguments, row->summary);
    }
    puts("\nOptions:\n" MAP_OPTIONS_HELP
         "  -h, --help             show this; after a command, show that command's options\n"
         "  -V, --version          show the version\n\n"
         "A FILE is a Muster scenario, replay or map (JSON), a Tiled map (JSON or TMX) or a Moving AI map.\n"
         "In the game, F1 lists the controls.\n"
         "Exit status: 0 done, 1 an `expect` failed or a replay of this version diverged,\n"
         "2 bad usage or bad input.");
    return EXIT_DONE;
}

static const subcommand *find_subcommand(const char *name) {
    for (const subcommand *row = subcommands; row < subcommands + SUBCOMMAND_COUNT; row++) {
        if (strcmp(row->name, name) == 0) return row;
    }
    return NULL;
}

// A first word that is no file may be a command that was mistyped. 0 if it is not.
static int explain_first_word(const char *word) {
    if (disk_has(word)) return 0;
    for (const subcommand *row = subcommands; row < subcommands + SUBCOMMAND_COUNT; row++) {
        if (words_are_alike(row->name, word)) {
            return console_usage_error(
                "muster", "there is no command or file \"%s\"; the nearest command is %s", word, row->name);
        }
    }
    return 0;
}

static int open_game(int argument_count, char **arguments, map_choice *choice) {
    static const struct option options[] = {MAP_OPTIONS,
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'V'},
                                            {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argument_count, arguments, ":hV", options, NULL)) != -1;) {
        if (option == 'h') return print_help();
        if (option == 'V') {
            puts("muster " MUSTER_VERSION);
            return EXIT_DONE;
        }
        int status = is_map_option(option) ? map_option_parse("muster", option, optarg, choice)
                                           : console_option_error("muster", option, arguments, options);
        if (status) return status;
    }
    if (argument_count - optind > 1)
        return console_usage_error("muster", "the game opens one file at a time");
    if (optind == argument_count && !map_choice_is_usual(choice))
        return console_usage_error("muster", "--walls and --cell need the file of a map");
    return game_open(arguments[optind], choice);
}

static int command_open(int argument_count, char **arguments) {
    map_choice choice = {0};
    int status = open_game(argument_count, arguments, &choice);
    map_choice_free(&choice);
    return status;
}

static int command_help(const char *topic) {
    const subcommand *chosen = topic ? find_subcommand(topic) : NULL;
    if (!chosen) return print_help();
    char flag[] = "--help";
    return chosen->start(2, (char *[]){flag, flag, NULL});
}

static int dispatch(int argument_count, char **arguments) {
    if (argument_count < 2) return game_open(NULL, &(map_choice){0});
    const subcommand *chosen = find_subcommand(arguments[1]);
    if (chosen) return chosen->start(argument_count - 1, arguments + 1);
    if (strcmp(arguments[1], "help") == 0) return command_help(arguments[2]);
    int status = arguments[1][0] == '-' ? 0 : explain_first_word(arguments[1]);
    return status ? status : command_open(argument_count, arguments);
}

int main(int argument_count, char **arguments) {
    terminal_open();
    int status = process_start(&argument_count, &arguments) ? dispatch(argument_count, arguments)
                                                            : console_error(&(problem){"out of memory"});
    if (fflush(stdout) != 0 || ferror(stdout))
        status = console_error(&(problem){"standard output cannot be written"});
    terminal_close(status != EXIT_DONE);
    return status;
}

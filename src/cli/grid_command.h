// The course of a subcommand that plays a grid: its common options, the runs, and the outputs.
#ifndef CLI_GRID_COMMAND_H
#define CLI_GRID_COMMAND_H

#include "cli/grid.h"
#include "cli/map_arguments.h"
#include "platform/arguments.h"

enum {
    GRID_OPTION_TICKS = 256,
    GRID_OPTION_JOBS,
    GRID_OPTION_SORT,
    GRID_OPTION_CSV,
    GRID_OPTION_JSON,
    GRID_OPTION_OWN
};

// The end of a subcommand's list of options.
#define GRID_OPTIONS                                                                                         \
    MAP_OPTIONS, {"ticks", required_argument, NULL, GRID_OPTION_TICKS},                                      \
        {"jobs", required_argument, NULL, GRID_OPTION_JOBS},                                                 \
        {"sort", required_argument, NULL, GRID_OPTION_SORT},                                                 \
        {"csv", required_argument, NULL, GRID_OPTION_CSV},                                                   \
        {"json", required_argument, NULL, GRID_OPTION_JSON}, {"quiet", no_argument, NULL, 'q'},              \
        {"help", no_argument, NULL, 'h'}, {                                                                  \
        NULL, 0, NULL, 0                                                                                     \
    }

typedef struct grid_command {
    const char *name; // such as "muster sweep"
    const char *help; // up to the common options
    const struct option *options;
    // These two add axes after the first, or refuse the usage. `finish` comes after the last option.
    bool (*take)(void *context, grid *all, int option, char *value, problem *error);
    bool (*finish)(void *context, grid *all, problem *error);
    void *context;
} grid_command;

// Returns the exit status.
int grid_command_run(const grid_command *command, int argument_count, char **arguments);

#endif

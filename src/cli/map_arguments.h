// The options of every command that opens a map.
#ifndef CLI_MAP_ARGUMENTS_H
#define CLI_MAP_ARGUMENTS_H

#include "files/map/map_file.h"
#include "platform/arguments.h"

enum { MAP_OPTION_WALLS = 1024, MAP_OPTION_CELL }; // clear of any command's own

// For a command's list of options, and for its help.
#define MAP_OPTIONS                                                                                          \
    {"walls", required_argument, NULL, MAP_OPTION_WALLS}, {                                                  \
        "cell", required_argument, NULL, MAP_OPTION_CELL                                                     \
    }
#define MAP_OPTIONS_HELP                                                                                     \
    "      --walls NAMES      take the walls from these Tiled layers or groups (A,B), or none; may be "      \
    "repeated\n"                                                                                             \
    "      --cell N           world units across a cell of a grid map (default 32, or Tiled's tile width)\n"

static inline bool is_map_option(int option) {
    return option == MAP_OPTION_WALLS || option == MAP_OPTION_CELL;
}

// Returns 0, or the exit status of an error that it has printed.
int map_option_parse(const char *command, int option, const char *value, map_choice *choice);

#endif

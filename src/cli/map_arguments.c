// Parsing --walls and --cell.
#include "cli/map_arguments.h"

#include "cli/console.h"

#include <stdlib.h>

int map_option_parse(const char *command, int option, const char *value, map_choice *choice) {
    if (option == MAP_OPTION_WALLS)
        return map_choice_add_layer(choice, value) ? 0 : console_error(&(problem){"out of memory"});
    char *end;
    double cell = strtod(value, &end);
    if (*end || !(cell >= MAP_LEAST_CELL && cell <= MUSTER_MAX_MAP_SIDE)) {
        return console_usage_error(command, "--cell must be a number from %g to the limit of %d, not \"%s\"",
                                   MAP_LEAST_CELL, MUSTER_MAX_MAP_SIDE, value);
    }
    choice->cell = (float)cell;
    return 0;
}

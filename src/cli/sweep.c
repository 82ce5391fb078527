// `muster sweep`: one scenario under every combination of some settings' values.
#include "cli/commands.h"
#include "cli/grid_command.h"
#include "platform/substrings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OPTION_VARY = GRID_OPTION_OWN, OPTION_MODE, OPTION_SET, OPTION_SETTINGS };
enum { MOST_VALUES = 1000 };

static const double STEP_ROUNDING = 1e-6; // so that 0:0.3:0.1 ends at 0.3

static const struct option long_options[] = {{"vary", required_argument, NULL, OPTION_VARY},
                                             {"mode", required_argument, NULL, OPTION_MODE},
                                             {"set", required_argument, NULL, OPTION_SET},
                                             {"settings", required_argument, NULL, OPTION_SETTINGS},
                                             GRID_OPTIONS};

static const char HELP[] =
    "Usage: muster sweep FILE... --vary KEY=VALUES... [options]\n\n"
    "Plays a scenario with every combination of the values, on all cores, and prints the score of each.\n\n"
    "Options:\n"
    "      --vary KEY=VALUES  a setting, and its values as A,B,C or FROM:TO:STEP; may be given many times\n"
    "      --mode MODE        the mode of orders that name none, in every run\n"
    "      --set K=V,K=V      change settings in every run\n"
    "      --settings FILE    use this settings file or preset in every run\n";

static bool add_value(grid_axis *axis, const char *value, problem *error) {
    if (axis->count == MOST_VALUES)
        return FAIL(error, "--vary %s: that is past the limit of %d values", axis->name, MOST_VALUES);
    grid_choice *choice = grid_add_choice(axis, value);
    return choice ? grid_add_change(&choice->adds, axis->name, choice->text, error) : FAIL_NO_MEMORY(error);
}

static bool read_range(const char *text, double *numbers) {
    for (int i = 0; i < 3; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || *end != (i < 2 ? ':' : '\0') || !isfinite(numbers[i])) return false;
        text = end + 1;
    }
    return numbers[0] <= numbers[1] && numbers[2] > 0;
}

static bool add_range(grid_axis *axis, const char *text, problem *error) {
    double numbers[3];
    if (!read_range(text, numbers))
        return FAIL(error, "--vary %s: a range is FROM:TO:STEP, and rises; \"%s\" is none", axis->name, text);
    for (int step = 0; step <= (numbers[1] - numbers[0]) / numbers[2] + STEP_ROUNDING; step++) {
        problem value;
        problem_set(&value, "%.10g", numbers[0] + step * numbers[2]);
        if (!add_value(axis, value.text, error)) return false;
    }
    return true;
}

static bool add_axis(grid *all, char *text, problem *error) {
    if (!strchr(text, '=')) return FAIL(error, "--vary takes KEY=VALUES, not \"%s\"", text);
    if (all->axis_count == GRID_MOST_AXES)
        return FAIL(error, "that is past the limit of %d settings to vary", GRID_MOST_AXES - 1);
    grid_axis *axis = &all->axes[all->axis_count++];
    axis->name = strsep(&text, "=");
    for (const grid_axis *earlier = all->axes + 1; earlier < axis; earlier++) {
        if (strcmp(earlier->name, axis->name) == 0) return FAIL(error, "%s is varied twice", axis->name);
    }
    for (const char *value; (value = strsep(&text, ","));) {
        if (!(strchr(value, ':') ? add_range : add_value)(axis, value, error)) return false;
    }
    return true;
}

static bool take(void *context, grid *all, int option, char *value, problem *error) {
    (void)context;
    if (option == OPTION_VARY) return add_axis(all, value, error);
    if (option == OPTION_SET) return grid_read_changes(&all->common, value, error);
    return grid_add_change(&all->common, option == OPTION_MODE ? "mode" : NULL, value, error);
}

static bool finish(void *context, grid *all, problem *error) {
    (void)context;
    return all->axis_count > 1 || FAIL(error, "name a setting to vary, as in --vary margin=0:8:2");
}

int command_sweep(int argument_count, char **arguments) {
    return grid_command_run(&(grid_command){"muster sweep", HELP, long_options, take, finish, NULL},
                            argument_count, arguments);
}

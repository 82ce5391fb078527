// What `compare` and `sweep` share: a grid of variants, with one run for each way to pick a choice from every
// axis.
#ifndef CLI_GRID_H
#define CLI_GRID_H

#include "bench/contest.h"

#include <stdio.h>

enum { GRID_MOST_AXES = 9, GRID_MOST_RUNS = 100000 };

typedef struct grid_choice {
    char *label;
    char *text; // a copy of the label, for `adds` to borrow from
    contest_variant adds;
} grid_choice;

typedef struct grid_axis {
    const char *name;
    grid_choice *choices;
    uint32_t count, capacity;
} grid_axis;

// Zeroed, it is empty. The first axis is the scenarios, and the last changes fastest.
typedef struct grid {
    grid_axis axes[GRID_MOST_AXES];
    uint32_t axis_count;
    contest_variant common;
    problem footnote; // to the table for the terminal
} grid;

// Adds a choice that changes nothing yet. NULL for want of memory.
grid_choice *grid_add_choice(grid_axis *axis, const char *label);

bool grid_prefix_label(grid_choice *choice, const char *word);

// False if the variant has no room for it. The texts are borrowed.
bool grid_add_change(contest_variant *variant, const char *key, const char *value, problem *error);

// Adds the changes of "KEY=VALUE,KEY=VALUE", which it cuts up and borrows.
bool grid_read_changes(contest_variant *variant, char *text, problem *error);

// Refuses a grid that is too large.
bool grid_check(const grid *all, problem *error);

// Makes every change once, to find those that a run would refuse or warn of.
bool grid_try_changes(const grid *all, scenario *plan, problem *error);

uint32_t grid_run_count(const grid *all);
const grid_choice *grid_pick(const grid *all, uint32_t run, uint32_t axis);
void grid_describe(const void *all, uint32_t run, contest_variant *variant);
void grid_release(grid *all);

// ---- grid_tables.c

typedef struct grid_results {
    const grid *all;
    contest_result *of_run;
    uint32_t *order; // the run in each line
} grid_results;

// Within each scenario: the most arrivals first, and among those the least of the figure.
bool grid_sort(grid_results *results, score_figure figure);

void grid_print_table(const grid_results *results, FILE *stream);
void grid_write_csv(const grid_results *results, FILE *stream);
void grid_write_json(const grid_results *results, FILE *stream);

#endif

// Building a grid of variants, and telling what each of its runs is.
#include "cli/grid.h"

#include "files/text/grow.h"
#include "platform/substrings.h"

#include <stdlib.h>
#include <string.h>

grid_choice *grid_add_choice(grid_axis *axis, const char *label) {
    grid_choice *choices =
        grow_array(axis->choices, &axis->capacity, (size_t)axis->count + 1, sizeof *choices);
    if (!choices) return NULL;
    axis->choices = choices;
    grid_choice *choice = &choices[axis->count++];
    *choice = (grid_choice){.label = strdup(label), .text = strdup(label)};
    return choice->label && choice->text ? choice : NULL;
}

bool grid_prefix_label(grid_choice *choice, const char *word) {
    problem label;
    problem_set(&label, "%s %s", word, choice->label);
    free(choice->label);
    choice->label = strdup(label.text);
    return choice->label != NULL;
}

bool grid_add_change(contest_variant *variant, const char *key, const char *value, problem *error) {
    if (variant->change_count == CONTEST_MOST_CHANGES)
        return FAIL(error, "a run has a limit of %d changes", CONTEST_MOST_CHANGES);
    variant->changes[variant->change_count++] = (contest_change){key, value};
    return true;
}

bool grid_read_changes(contest_variant *variant, char *text, problem *error) {
    for (char *change; (change = strsep(&text, ","));) {
        if (!strchr(change, '=')) return FAIL(error, "--set takes KEY=VALUE, not \"%s\"", change);
        const char *key = strsep(&change, "=");
        if (!grid_add_change(variant, key, change, error)) return false;
    }
    return true;
}

uint32_t grid_run_count(const grid *all) {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < all->axis_count && count <= GRID_MOST_RUNS; axis++)
        count *= all->axes[axis].count;
    return count > GRID_MOST_RUNS ? GRID_MOST_RUNS + 1 : (uint32_t)count;
}

const grid_choice *grid_pick(const grid *all, uint32_t run, uint32_t axis) {
    for (uint32_t later = axis + 1; later < all->axis_count; later++) run /= all->axes[later].count;
    return &all->axes[axis].choices[run % all->axes[axis].count];
}

static bool join(contest_variant *variant, const contest_variant *adds, problem *error) {
    if (adds->file) variant->file = adds->file;
    variant->is_peer |= adds->is_peer;
    if (adds->peer_changes) variant->peer_changes = adds->peer_changes;
    for (uint32_t i = 0; i < adds->change_count; i++) {
        if (!grid_add_change(variant, adds->changes[i].key, adds->changes[i].value, error)) return false;
    }
    return true;
}

static bool describe(const grid *all, uint32_t run, contest_variant *variant, problem *error) {
    *variant = all->common;
    for (uint32_t axis = 0; axis < all->axis_count; axis++) {
        if (!join(variant, &grid_pick(all, run, axis)->adds, error)) return false;
    }
    return true;
}

void grid_describe(const void *all, uint32_t run, contest_variant *variant) {
    problem never; // grid_check has seen every run
    describe(all, run, variant, &never);
}

bool grid_check(const grid *all, problem *error) {
    if (grid_run_count(all) > GRID_MOST_RUNS)
        return FAIL(error, "that is past the limit of %d runs", GRID_MOST_RUNS);
    contest_variant variant;
    for (uint32_t run = 0; run < grid_run_count(all); run++) {
        if (!describe(all, run, &variant, error)) return false;
    }
    return true;
}

bool grid_try_changes(const grid *all, scenario *plan, problem *error) {
    for (const grid_axis *axis = all->axes; axis < all->axes + all->axis_count; axis++) {
        for (uint32_t i = 0; i < axis->count; i++) {
            if (!contest_change_plan(plan, &axis->choices[i].adds, error)) return false;
        }
    }
    return contest_change_plan(plan, &all->common, error);
}

void grid_release(grid *all) {
    for (grid_axis *axis = all->axes; axis < all->axes + GRID_MOST_AXES; axis++) {
        for (uint32_t i = 0; i < axis->count; i++) {
            free(axis->choices[i].label);
            free(axis->choices[i].text);
        }
        free(axis->choices);
    }
    *all = (grid){0};
}

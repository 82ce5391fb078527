// A grid's results as a table for the terminal, as CSV and as JSON.
#include "cli/grid.h"
#include "files/output/csv.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The columns of battles come last, and only if some run is one.
enum { LOSSES, ENEMY_LOSSES, WINNER, BATTLE_COLUMNS };
enum { MOST_COLUMNS = GRID_MOST_AXES + SCORE_FIGURE_COUNT + BATTLE_COLUMNS };

static uint32_t battle_columns(const grid_results *results) {
    for (uint32_t run = 0; run < grid_run_count(results->all); run++)
        if (results->of_run[run].outcome.battle.is_battle) return BATTLE_COLUMNS;
    return 0;
}

static problem battle_cell(const battle_score *fought, uint32_t column, const char *none) {
    const uint32_t values[BATTLE_COLUMNS] = {fought->losses, fought->enemy_losses, fought->winner};
    problem cell;
    if (column == WINNER ? fought->has_winner : fought->is_battle)
        problem_set(&cell, "%u", values[column]);
    else
        problem_set(&cell, "%s", none);
    return cell;
}

typedef struct standing {
    uint32_t scenario, run;
    bool has_won;
    uint32_t losses;
    float arrived, figure;
} standing;

static int by_merit(const void *first, const void *second) {
    const standing *a = first, *b = second;
    if (a->scenario != b->scenario) return a->scenario < b->scenario ? -1 : 1;
    if (a->has_won != b->has_won) return a->has_won ? -1 : 1;
    if (a->losses != b->losses) return a->losses < b->losses ? -1 : 1;
    if (a->arrived != b->arrived) return a->arrived > b->arrived ? -1 : 1;
    if (a->figure != b->figure) return a->figure < b->figure ? -1 : 1;
    return (a->run > b->run) - (a->run < b->run);
}

bool grid_sort(grid_results *results, score_figure figure) {
    uint32_t count = grid_run_count(results->all), each = count / results->all->axes[0].count;
    standing *standings = calloc(count, sizeof *standings);
    if (!standings) return false;
    for (uint32_t run = 0; run < count; run++) {
        const float *figures = results->of_run[run].outcome.figures;
        const battle_score *fought = &results->of_run[run].outcome.battle;
        standings[run] = (standing){
            run / each, run, fought->is_won, fought->losses, figures[SCORE_ARRIVED], figures[figure]};
    }
    qsort(standings, count, sizeof *standings, by_merit);
    for (uint32_t line = 0; line < count; line++) results->order[line] = standings[line].run;
    free(standings);
    return true;
}

// Line 0 is the heading.
static problem cell_at(const grid_results *results, uint32_t line, uint32_t column) {
    const grid *all = results->all;
    uint32_t run = line ? results->order[line - 1] : 0;
    problem cell;
    if (column < all->axis_count) {
        problem_set(&cell, "%s", line ? grid_pick(all, run, column)->label : all->axes[column].name);
        return cell;
    }
    const score *outcome = &results->of_run[run].outcome;
    if (column >= all->axis_count + SCORE_FIGURE_COUNT) {
        static const problem labels[BATTLE_COLUMNS] = {{"losses"}, {"enemy losses"}, {"winner"}};
        column -= all->axis_count + SCORE_FIGURE_COUNT;
        return line ? battle_cell(&outcome->battle, column, "-") : labels[column];
    }
    const score_figure_info *info = &SCORE_FIGURES[column - all->axis_count];
    float value = outcome->figures[column - all->axis_count];
    if (!line)
        problem_set(&cell, "%s%s%s", info->label, *info->unit ? ", " : "", info->unit);
    else if (info == &SCORE_FIGURES[SCORE_ARRIVED])
        problem_set(&cell, "%.0f of %u", value, outcome->sent);
    else if (value < 0)
        problem_set(&cell, "-");
    else
        problem_set(&cell, "%.*f", info->decimals, value);
    return cell;
}

void grid_print_table(const grid_results *results, FILE *stream) {
    const grid *all = results->all;
    uint32_t lines = grid_run_count(all) + 1, first = all->axes[0].count == 1,
             end = all->axis_count + SCORE_FIGURE_COUNT + battle_columns(results);
    int widths[MOST_COLUMNS] = {0};
    for (uint32_t line = 0; line < lines; line++) {
        for (uint32_t column = first; column < end; column++)
            widths[column] = (int)fmax(widths[column], (double)strlen(cell_at(results, line, column).text));
    }
    for (uint32_t line = 0; line < lines; line++) {
        for (uint32_t column = first; column < end; column++)
            (void)fprintf(stream, "%*s%s", column < all->axis_count ? -widths[column] : widths[column],
                          cell_at(results, line, column).text, column + 1 < end ? "  " : "\n");
    }
    if (all->footnote.text[0]) (void)fprintf(stream, "\n%s\n", all->footnote.text);
}

static void put_field(FILE *stream, const char *text) {
    csv_put_text(stream, text);
    (void)fputc(',', stream);
}

void grid_write_csv(const grid_results *results, FILE *stream) {
    const grid *all = results->all;
    for (uint32_t axis = 0; axis < all->axis_count; axis++) put_field(stream, all->axes[axis].name);
    (void)fputs("ticks,sent", stream);
    for (int figure = 0; figure < SCORE_FIGURE_COUNT; figure++)
        (void)fprintf(stream, ",%s", SCORE_FIGURES[figure].key);
    uint32_t of_battle = battle_columns(results);
    if (of_battle) (void)fputs(",losses,enemy_losses,winner", stream);
    for (uint32_t line = 0; line < grid_run_count(all); line++) {
        const contest_result *result = &results->of_run[results->order[line]];
        (void)fputc('\n', stream);
        for (uint32_t axis = 0; axis < all->axis_count; axis++)
            put_field(stream, grid_pick(all, results->order[line], axis)->label);
        (void)fprintf(stream, "%u,%u", result->ticks, result->outcome.sent);
        for (int figure = 0; figure < SCORE_FIGURE_COUNT; figure++) {
            int decimals =
                figure < SCORE_FIRST_MEASURE ? 0 : SCORE_FIGURES[figure].decimals + SCORE_FILE_DECIMALS;
            (void)fputc(',', stream);
            if (result->outcome.figures[figure] >= 0)
                (void)fprintf(stream, "%.*f", decimals, result->outcome.figures[figure]);
        }
        for (uint32_t column = 0; column < of_battle; column++)
            (void)fprintf(stream, ",%s", battle_cell(&result->outcome.battle, column, "").text);
    }
    (void)fputc('\n', stream);
}

void grid_write_json(const grid_results *results, FILE *stream) {
    const grid *all = results->all;
    json_writer out = {.stream = stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", 1);
    json_begin(&out, "runs", JSON_LIST);
    for (uint32_t line = 0; line < grid_run_count(all); line++) {
        uint32_t run = results->order[line];
        json_begin(&out, NULL, JSON_SHORT_OBJECT);
        for (uint32_t axis = 0; axis < all->axis_count; axis++)
            json_put_text(&out, all->axes[axis].name, grid_pick(all, run, axis)->label);
        json_put_whole(&out, "ticks", results->of_run[run].ticks);
        score_put(&out, &results->of_run[run].outcome, SCORE_FIGURE_COUNT);
        json_end(&out);
    }
    json_end(&out);
    json_end(&out);
}

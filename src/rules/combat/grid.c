// Sorts the fighters into square cells, and searches those in growing rings.
#include "rules/combat/grid.h"

#include <string.h>

#define LEAST_CELL 80.0F
#define EMPTY (UINT32_MAX - 1)
#define MIXED (UINT32_MAX - 2)

enum { CELLS_A_BODY = 2, SPARE_CELLS = 256 };

static int clamped(float cell, int count) {
    return cell < 0 ? 0 : cell >= (float)count ? count - 1 : (int)cell;
}

static void fit_around_fighters(grid *places, const battle *fight) {
    muster_vec low = fight->fighters.at[0].at, high = low;
    for (uint32_t row = 1; row < fight->fighters.count; row++) {
        muster_vec at = fight->fighters.at[row].at;
        low = (muster_vec){lesser(low.x, at.x), lesser(low.y, at.y)};
        high = (muster_vec){greater(high.x, at.x), greater(high.y, at.y)};
    }
    muster_vec size = vec_subtract(high, low);
    float cells = (float)(CELLS_A_BODY * fight->fighters.count + SPARE_CELLS);
    places->origin = low;
    places->cell_size = greater(LEAST_CELL, sqrtf(size.x * size.y / cells));
    places->columns = (int)(size.x / places->cell_size) + 1;
    places->rows = (int)(size.y / places->cell_size) + 1;
}

static bool build(battle *fight) {
    grid *places = &fight->grid;
    uint32_t count = fight->fighters.count;
    places->bodies.count = 0;
    if (!count) return true;
    fit_around_fighters(places, fight);
    uint32_t cells = (uint32_t)(places->columns * places->rows);
    if (!list_reserve(&places->starts, cells + 1) || !list_reserve(&places->teams, cells) ||
        !list_reserve(&places->cells, count) || !list_reserve(&places->bodies, count))
        return false;
    uint32_t *starts = places->starts.at, *teams = places->teams.at;
    memset(starts, 0, (cells + 1) * sizeof *starts);
    for (uint32_t cell = 0; cell < cells; cell++) teams[cell] = EMPTY;
    float scale = 1 / places->cell_size, largest = 0;
    for (uint32_t row = 0; row < count; row++) {
        const fighter *unit = &fight->fighters.at[row];
        muster_vec at = vec_scale(vec_subtract(unit->at, places->origin), scale);
        int cell = clamped(at.y, places->rows) * places->columns + clamped(at.x, places->columns);
        places->cells.at[row] = (uint32_t)cell;
        teams[cell] = !starts[cell]++ || teams[cell] == unit->team ? unit->team : MIXED;
    }
    for (uint32_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    for (uint32_t row = count; row-- > 0;) {
        const fighter *unit = &fight->fighters.at[row];
        float radius = type_of(fight, unit)->radius;
        largest = greater(largest, radius);
        places->bodies.at[--starts[places->cells.at[row]]] = (grid_body){unit->at, radius, unit->team, row};
    }
    places->largest_radius = largest;
    places->bodies.count = count;
    return true;
}

void grid_refresh(battle *fight) {
    if (!fight->grid.is_fresh) fight->lacks_memory |= !build(fight);
    fight->grid.is_fresh = true;
}

static void search_cell(const grid *places, grid_search *search, int cell) {
    for (uint32_t i = places->starts.at[cell]; i < places->starts.at[cell + 1] && search->range >= 0; i++) {
        const grid_body *body = &places->bodies.at[i];
        muster_vec apart = vec_subtract(body->at, search->at);
        float square = vec_dot(apart, apart), most = search->range + body->radius;
        if (square <= most * most && body->team != search->passed_team)
            search->visit(search, body, sqrtf(square) - body->radius);
    }
}

static inline void search_run_of_cells(const grid *places, grid_search *search, int first, int last,
                                       int step) {
    const uint32_t *teams = places->teams.at;
    uint32_t passed = search->passed_team;
    for (int cell = first; cell <= last; cell += step)
        if (teams[cell] != passed && teams[cell] != EMPTY) search_cell(places, search, cell);
}

typedef struct cell_box {
    int left, top, right, bottom;
} cell_box;

static cell_box cells_within(const grid *places, muster_vec at, float range) {
    float scale = 1 / places->cell_size, x = at.x - places->origin.x, y = at.y - places->origin.y;
    return (cell_box){
        clamped((x - range) * scale, places->columns), clamped((y - range) * scale, places->rows),
        clamped((x + range) * scale, places->columns), clamped((y + range) * scale, places->rows)};
}

void grid_search_run(const grid *places, grid_search *search) {
    if (!places->bodies.count) return;
    cell_box done = cells_within(places, search->at, 0);
    int width = places->columns, middle = done.top * width + done.left;
    search_run_of_cells(places, search, middle, middle, 1);
    for (bool grows = true; grows && search->range >= 0;) {
        cell_box all = cells_within(places, search->at, search->range + places->largest_radius);
        bool left = all.left<done.left, right = all.right> done.right,
             up = all.top<done.top, down = all.bottom> done.bottom;
        int top = done.top * width, bottom = done.bottom * width;
        done = (cell_box){done.left - left, done.top - up, done.right + right, done.bottom + down};
        if (left) search_run_of_cells(places, search, top + done.left, bottom + done.left, width);
        if (right) search_run_of_cells(places, search, top + done.right, bottom + done.right, width);
        if (up) search_run_of_cells(places, search, top - width + done.left, top - width + done.right, 1);
        if (down)
            search_run_of_cells(places, search, bottom + width + done.left, bottom + width + done.right, 1);
        grows = left || right || up || down;
    }
}

void grid_free(grid *places) {
    free(places->starts.at);
    free(places->teams.at);
    free(places->cells.at);
    free(places->bodies.at);
}

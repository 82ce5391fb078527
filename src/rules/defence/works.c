// Walls and towers on the grid: their prices, and building and demolishing them.
#include "rules/defence/state.h"

#define KEEP_CLEARANCE (DEFENCE_KEEP_RADIUS + 20)

enum { PREVIEW_TICKS = 30 }; // for which a preview trusts its last check of the way

muster_vec defence_cell_centre(const defence_def *def, grid_cell cell) {
    return vec_scale((muster_vec){(float)cell.column + 0.5F, (float)cell.row + 0.5F}, def->cell);
}

static uint32_t line_of(float coordinate, float side, float cell) {
    return (uint32_t)(fminf(fmaxf(coordinate, 0), side - 1) / cell);
}

static grid_cell cell_at(const defence_def *def, muster_vec place) {
    return (grid_cell){line_of(place.x, def->map_size.x, def->cell),
                       line_of(place.y, def->map_size.y, def->cell)};
}

// The count of works if there is none.
static uint32_t find_work(const defence *self, grid_cell cell) {
    uint32_t index = 0;
    while (index < self->work_count && !cell_box_holds((cell_box){cell, cell}, self->works[index].cell))
        index++;
    return index;
}

const defence_work *defence_works(const defence *self, uint32_t *count) {
    *count = self->work_count;
    return self->works;
}

const defence_work *defence_work_at(const defence *self, muster_vec place) {
    uint32_t index = find_work(self, cell_at(&self->def, place));
    return index < self->work_count ? &self->works[index] : NULL;
}

const char *work_order_read(const defence_def *def, const muster_command *command, work_order *order) {
    *order = (work_order){.demolishes = command->purpose == PURPOSE_DEMOLISH};
    muster_vec from = command->to, by = command->by;
    if (!isfinite(from.x + from.y + by.x + by.y) || from.x < 0 || from.y < 0 || from.x > def->map_size.x ||
        from.y > def->map_size.y)
        return "that is off the map";
    if (!order->demolishes) {
        float most = (DEFENCE_LONGEST_ROW - 1) * def->cell;
        by = fabsf(by.x) >= fabsf(by.y) ? (muster_vec){by.x, 0} : (muster_vec){0, by.y};
        by = (muster_vec){fminf(fmaxf(by.x, -most), most), fminf(fmaxf(by.y, -most), most)};
    }
    muster_vec to = vec_add(from, by);
    order->cells = (cell_box){cell_at(def, (muster_vec){fminf(from.x, to.x), fminf(from.y, to.y)}),
                              cell_at(def, (muster_vec){fmaxf(from.x, to.x), fmaxf(from.y, to.y)})};
    if (order->demolishes || !command->block.type.serial) return NULL;
    for (uint32_t i = 0; i < def->tower_count; i++)
        if (def->towers[i].type.serial == command->block.type.serial) order->tower = i + 1;
    return order->tower ? NULL : "that type is no tower";
}

// ---- Prices -------------------------------------------------------------------------------------------

static uint32_t price_of(const defence_def *def, uint32_t tower) {
    return tower ? def->towers[tower - 1].price : def->wall_price;
}

// A plan may be changed freely in a pause. During a wave, leading the horde to and fro has a price.
static uint32_t refund_for(const defence *self, const defence_work *built) {
    uint32_t price = price_of(&self->def, built->tower);
    return self->pause_ticks > 0 ? price : price / 2;
}

static muster_type_id a_walker(const defence *self) {
    for (uint32_t kind = 0; kind < self->def.kind_count; kind++)
        if (horde_kind_walks(self, self->def.kinds[kind].type)) return self->def.kinds[kind].type;
    return (muster_type_id){0};
}

// A cell that the map's walls only partly cover may be built on, so that a wall can be joined to a rock.
static bool has_ground(const defence *self, grid_cell cell) {
    muster_vec centre = defence_cell_centre(&self->def, cell);
    float step = self->def.cell * 0.45F;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++) {
            muster_shape spot = {.kind = MUSTER_SHAPE_CIRCLE,
                                 .at = vec_advance(centre, (muster_vec){(float)column, (float)row}, step),
                                 .radius = 1};
            muster_overlap overlap;
            if (muster_shape_overlap(self->base.host.world, a_walker(self), &spot, NULL, &overlap) ==
                    MUSTER_OK &&
                !overlap.off_map && !overlap.wall.serial)
                return true;
        }
    return false;
}

typedef enum cell_task { CELL_SKIPPED, CELL_FRESH, CELL_TOPPED } cell_task;

static cell_task task_for(const defence *self, const work_order *order, grid_cell cell) {
    uint32_t index = find_work(self, cell);
    if (index == self->work_count) return has_ground(self, cell) ? CELL_FRESH : CELL_SKIPPED;
    return order->tower && !self->works[index].tower ? CELL_TOPPED : CELL_SKIPPED;
}

static uint32_t task_price(const defence_def *def, const work_order *order, cell_task task) {
    uint32_t price = task == CELL_SKIPPED ? 0 : price_of(def, order->tower);
    return task == CELL_TOPPED ? price - def->wall_price : price;
}

static uint32_t row_length(cell_box row) {
    return row.last.column - row.first.column + row.last.row - row.first.row + 1;
}

static grid_cell row_cell(cell_box row, uint32_t index) {
    return row.first.row == row.last.row ? (grid_cell){row.first.column + index, row.first.row}
                                         : (grid_cell){row.first.column, row.first.row + index};
}

static bool comes_within(const work_quote *quote, muster_vec place, float radius) {
    muster_vec nearest = {fminf(fmaxf(place.x, quote->low.x), quote->high.x),
                          fminf(fmaxf(place.y, quote->low.y), quote->high.y)};
    return vec_distance(nearest, place) < radius;
}

static const char *site_refusal(const defence *self, const work_quote *quote) {
    if (quote->cells == 0) return "there is no free ground there";
    if (comes_within(quote, self->def.keep, KEEP_CLEARANCE)) return "that is too near the keep";
    for (uint32_t i = 0; i < self->def.entrance_count; i++)
        if (comes_within(quote, self->def.entrances[i], DEFENCE_ENTRANCE_RADIUS))
            return "that is too near an entrance";
    if (self->work_count + quote->cells > DEFENCE_MOST_WORKS) return "no more can be built";
    return NULL;
}

static const char *previewed_blockade(const defence *self, cell_box cells) {
    defence_scratch *scratch = self->scratch;
    uint32_t tick = muster_tick(self->base.host.world);
    if (scratch->last_cut.revision != self->revision || !cell_boxes_match(scratch->last_cut.cells, cells) ||
        tick - scratch->last_cut.tick >= PREVIEW_TICKS) {
        scratch->last_cut.cells = cells;
        scratch->last_cut.revision = self->revision;
        scratch->last_cut.tick = tick;
        scratch->last_cut.refusal = blockade_refusal(self, cells);
    }
    return scratch->last_cut.refusal;
}

typedef const char *blockade_check(const defence *self, cell_box cells);

static void quote_building(const defence *self, const work_order *order, blockade_check *check,
                           work_quote *quote) {
    bool takes_ground = false;
    for (uint32_t i = 0; i < row_length(order->cells); i++) {
        cell_task task = task_for(self, order, row_cell(order->cells, i));
        quote->cells += task != CELL_SKIPPED;
        quote->price += task_price(&self->def, order, task);
        takes_ground |= task == CELL_FRESH;
    }
    quote->refusal = site_refusal(self, quote);
    if (!quote->refusal && takes_ground) quote->refusal = check(self, order->cells);
    if (!quote->refusal && (float)quote->price > self->funds) quote->refusal = "there is not enough gold";
}

static void quote_demolition(const defence *self, const work_order *order, work_quote *quote) {
    for (const defence_work *each = self->works; each < self->works + self->work_count; each++) {
        if (!cell_box_holds(order->cells, each->cell)) continue;
        quote->cells++;
        quote->price += refund_for(self, each);
    }
    if (quote->cells == 0) quote->refusal = "nothing of yours stands there";
}

static work_quote quote_for(const defence *self, const muster_command *command, blockade_check *check,
                            work_order *order) {
    work_quote quote = {.refusal = work_order_read(&self->def, command, order)};
    if (quote.refusal) return quote;
    muster_shape bounds = cell_box_shape(&self->def, order->cells);
    quote.low = bounds.at;
    quote.high = vec_add(bounds.at, bounds.size);
    if (order->demolishes)
        quote_demolition(self, order, &quote);
    else
        quote_building(self, order, check, &quote);
    return quote;
}

work_quote defence_quote(const defence *self, const muster_command *command) {
    work_order order;
    return quote_for(self, command, previewed_blockade, &order);
}

// ---- Building and demolishing -------------------------------------------------------------------------

static muster_status raise_wall(defence *self, grid_cell cell) {
    muster_command command = muster_command_default(MUSTER_DO_ADD_WALL);
    command.shape = cell_box_shape(&self->def, (cell_box){cell, cell});
    command.wall_kind = self->def.wall_kind;
    muster_outcome outcome;
    muster_status status = defence_apply(self, &command, &outcome);
    if (status != MUSTER_OK) return status;
    self->works[self->work_count++] = (defence_work){.cell = cell, .wall = outcome.wall};
    self->funds -= (float)self->def.wall_price;
    return MUSTER_OK;
}

static muster_status raise_tower(defence *self, defence_work *site, uint32_t tower) {
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.type = self->def.towers[tower - 1].type;
    command.block.at = defence_cell_centre(&self->def, site->cell);
    command.block.count = 1;
    command.block.team = DEFENDERS;
    command.block.tag = self->def.tower_tag;
    muster_outcome outcome;
    muster_status status = defence_apply(self, &command, &outcome);
    if (status != MUSTER_OK) return status;
    site->tower = tower;
    site->crew = outcome.first_unit;
    self->funds -= (float)(price_of(&self->def, tower) - self->def.wall_price);
    command = muster_command_default(MUSTER_DO_HOLD);
    command.units = &site->crew;
    command.unit_count = 1;
    return defence_apply(self, &command, NULL);
}

// A cell that the world refuses is passed over, and costs nothing. Returns whether anything was built.
static bool build(defence *self, const work_order *order) {
    bool has_built = false;
    for (uint32_t i = 0; i < row_length(order->cells); i++) {
        grid_cell cell = row_cell(order->cells, i);
        cell_task task = task_for(self, order, cell);
        if (task == CELL_SKIPPED || (task == CELL_FRESH && raise_wall(self, cell) != MUSTER_OK)) continue;
        has_built |= task == CELL_FRESH;
        if (order->tower)
            has_built |= raise_tower(self, &self->works[find_work(self, cell)], order->tower) == MUSTER_OK;
    }
    return has_built;
}

static bool pull_down(defence *self, const defence_work *built) {
    muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
    command.wall = built->wall;
    if (defence_apply(self, &command, NULL) == MUSTER_ERROR_NO_MEMORY) return false;
    self->funds += (float)refund_for(self, built);
    command = muster_command_default(MUSTER_DO_REMOVE);
    command.units = &built->crew;
    command.unit_count = 1;
    if (built->tower) (void)defence_apply(self, &command, NULL); // it may be gone already
    return true;
}

static bool demolish(defence *self, const work_order *order) {
    uint32_t count = self->work_count;
    self->work_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!cell_box_holds(order->cells, self->works[i].cell) || !pull_down(self, &self->works[i]))
            self->works[self->work_count++] = self->works[i];
    return self->work_count < count;
}

muster_status works_obey(defence *self, const muster_command *command, muster_error *error) {
    work_order order;
    const char *refusal = quote_for(self, command, blockade_refusal, &order).refusal;
    if (refusal) return match_refuse(error, refusal);
    self->revision++;
    bool has_changed = order.demolishes ? demolish(self, &order) : build(self, &order);
    return has_changed ? MUSTER_OK : match_refuse(error, "there is no room for those who stand there");
}

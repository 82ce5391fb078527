// The bytes of a description. One function for each record both writes and reads it, so the two cannot
// disagree. This is the released format: a new field needs a new SAVE_FORMAT, and a test of it here.
#include <string.h>

#include "sim/base/error.h"
#include "sim/save/description.h"

typedef struct Codec {
    Description *description;
    Memory *memory;
    ByteList *out; // NULL while reading
    const uint8_t *at;
    size_t left;
    bool failed;
} Codec;

void put_word(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

uint64_t get_word(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

// Returns what was read, or the value that was written.
static uint32_t code_word(Codec *codec, uint32_t value, uint32_t size) {
    ByteList *out = codec->out;
    codec->failed = codec->failed || (out ? !array_reserve(codec->memory, out, (size_t)out->count + size)
                                          : codec->left < size);
    if (codec->failed) return value;
    if (out) {
        put_word(out->at + out->count, value, size);
        out->count += size;
        return value;
    }
    codec->at += size;
    codec->left -= size;
    return (uint32_t)get_word(codec->at - size, size);
}

// Any 32 bits: a whole number, with a sign or not, or a float.
static void code_number(Codec *codec, void *number) {
    uint32_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = code_word(codec, bits, sizeof bits);
    memcpy(number, &bits, sizeof bits);
}

static void code_flag(Codec *codec, bool *flag) {
    *flag = code_word(codec, *flag, 1);
}

static void code_letter(Codec *codec, void *item) {
    *(uint8_t *)item = (uint8_t)code_word(codec, *(uint8_t *)item, 1);
}

static void code_point(Codec *codec, void *item) {
    Vec *point = item;
    code_number(codec, &point->x);
    code_number(codec, &point->y);
}

// A count, and then the items. The pool grows item by item, so a false count costs no memory.
static void code_items(Codec *codec, Span *span, void *pool, size_t item_size,
                       void (*code)(Codec *, void *)) {
    AnyArray array;
    memcpy(&array, pool, sizeof array);
    if (!codec->out) span->first = array.count;
    code_number(codec, &span->count);
    for (size_t i = span->first; i < (size_t)span->first + span->count && !codec->failed; i++) {
        codec->failed = !codec->out && !array_set_count(codec->memory, pool, item_size, i + 1, 0);
        memcpy(&array, pool, sizeof array);
        if (!codec->failed) code(codec, (char *)array.at + i * item_size);
    }
}

#define CODE_SPAN(span, pool, code)                                                                          \
    code_items(codec, span, &codec->description->pool, array_item_size(&codec->description->pool), code)
#define CODE_ALL(list, code) CODE_SPAN((&(Span){0, codec->description->list.count}), list, code)

static void code_shape(Codec *codec, SavedShape *shape) {
    code_number(codec, &shape->kind);
    if (shape->kind == MUSTER_SHAPE_POLYGON) {
        CODE_SPAN(&shape->points, points, code_point);
        return;
    }
    code_point(codec, &shape->at);
    if (shape->kind == MUSTER_SHAPE_RECT)
        code_point(codec, &shape->size);
    else
        code_number(codec, &shape->radius);
}

static void code_ground(Codec *codec, void *item) {
    SavedGround *ground = item;
    code_shape(codec, &ground->shape);
    code_number(codec, &ground->kind);
}

static void code_area(Codec *codec, void *item) {
    code_ground(codec, item);
    code_number(codec, &((SavedGround *)item)->cost);
}

static void code_added_wall(Codec *codec, void *item) {
    code_ground(codec, item);
    code_number(codec, &((SavedGround *)item)->id);
}

static void code_link(Codec *codec, void *item) {
    muster_link *link = item;
    code_point(codec, &link->from);
    code_point(codec, &link->to);
    code_flag(codec, &link->both_ways);
}

static void code_setting(Codec *codec, void *item) {
    SavedSetting *setting = item;
    CODE_SPAN(&setting->key, letters, code_letter);
    code_number(codec, &setting->value);
}

static void code_cost(Codec *codec, void *item) {
    muster_cost *cost = item;
    code_number(codec, &cost->kind);
    code_number(codec, &cost->cost);
}

static void code_type(Codec *codec, void *item) {
    SavedType *type = item;
    muster_type_def *def = &type->def;
    void *numbers[] = {&def->radius,    &def->speed,    &def->acceleration, &def->looseness,
                       &def->turn_rate, &def->priority, &def->echelon};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) code_number(codec, numbers[i]);
    def->layer = (uint16_t)code_word(codec, def->layer, sizeof def->layer);
    def->ghost = (uint16_t)code_word(codec, def->ghost, sizeof def->ghost);
    code_flag(codec, &type->is_baked);
    CODE_SPAN(&type->costs, costs, code_cost);
    CODE_SPAN(&type->passes, numbers, code_number);
    CODE_SPAN(&type->settings, settings, code_setting);
}

static void code_slot(Codec *codec, void *item) {
    SavedSlot *slot = item;
    CODE_SPAN(&slot->name, letters, code_letter);
    code_point(codec, &slot->at);
    code_number(codec, &slot->role);
}

static void code_layout(Codec *codec, void *item) {
    CODE_SPAN(item, slots, code_slot);
}

static void code_unit(Codec *codec, void *item) {
    SavedUnit *unit = item;
    void *numbers[] = {&unit->id,         &unit->type,        &unit->tag,          &unit->team,
                       &unit->role,       &unit->revision,    &unit->frozen_ticks, &unit->stop,
                       &unit->position.x, &unit->position.y,  &unit->goal.x,       &unit->goal.y,
                       &unit->heading,    &unit->speed_factor};
    bool *flags[] = {&unit->optional,    &unit->commander,         &unit->hosted,      &unit->holds,
                     &unit->has_arrived, &unit->journey_has_ended, &unit->was_jumping, &unit->is_ghostly};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) code_number(codec, numbers[i]);
    for (size_t i = 0; i < COUNT_OF(flags); i++) code_flag(codec, flags[i]);
}

static void code_order(Codec *codec, void *item) {
    SavedOrder *order = item;
    muster_stance *stance = &order->stance;
    void *numbers[] = {&order->id,      &order->tick,        &order->verb,   &order->mode,
                       &order->to.x,    &order->to.y,        &order->home.x, &order->home.y,
                       &order->range,   &order->route_limit, &order->leader, &stance->layout.serial,
                       &stance->facing, &stance->spacing,    &stance->width, &stance->companies,
                       &order->target,  &order->team,        &order->then,   &order->reach,
                       &order->within,  &order->seconds};
    bool *flags[] = {&order->match_speed, &order->has_home, &order->is_short, &stance->has_facing};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) code_number(codec, numbers[i]);
    for (size_t i = 0; i < COUNT_OF(flags); i++) code_flag(codec, flags[i]);
    CODE_SPAN(&order->members, numbers, code_number);
    CODE_SPAN(&order->line, points, code_point);
    CODE_SPAN(&order->targets, numbers, code_number);
    CODE_SPAN(&order->walls, numbers, code_number);
}

static void code_description(Codec *codec) {
    Description *all = codec->description;
    code_point(codec, &all->size);
    CODE_SPAN(&all->map_walls, grounds, code_ground);
    CODE_SPAN(&all->zones, grounds, code_ground);
    CODE_SPAN(&all->areas, grounds, code_area);
    CODE_ALL(links, code_link);
    void *counters[] = {&all->tick, &all->last_unit, &all->last_order, &all->last_wall};
    for (size_t i = 0; i < COUNT_OF(counters); i++) code_number(codec, counters[i]);
    CODE_SPAN(&all->removed_walls, numbers, code_number);
    CODE_SPAN(&all->added_walls, grounds, code_added_wall);
    CODE_SPAN(&all->world_settings, settings, code_setting);
    CODE_ALL(types, code_type);
    CODE_ALL(layouts, code_layout);
    CODE_ALL(units, code_unit);
    CODE_ALL(orders, code_order);
}

bool description_encode(Description *description, ByteList *bytes, Memory *memory) {
    Codec codec = {description, memory, .out = bytes};
    code_description(&codec);
    return !codec.failed;
}

muster_status description_decode(Description *description, const uint8_t *bytes, size_t size, Memory *memory,
                                 muster_error *error) {
    Codec codec = {description, memory, .at = bytes, .left = size};
    code_description(&codec);
    if (memory->failed) return refuse_memory(error);
    if (codec.failed || codec.left)
        return refuse(error, MUSTER_ERROR_INVALID,
                      "the saved game is damaged: its description has the wrong length");
    return MUSTER_OK;
}

void description_free(Description *description, Memory *memory) {
    Description *all = description;
    void *arrays[] = {&all->links,  &all->types,   &all->layouts,  &all->units,
                      &all->orders, &all->points,  &all->numbers,  &all->letters,
                      &all->costs,  &all->grounds, &all->settings, &all->slots};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
}

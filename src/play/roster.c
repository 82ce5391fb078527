// A session's groups and type names.
#include "play/roster.h"

#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

bool unit_list_reserve(unit_list *list, uint32_t more) {
    muster_unit_id *ids = grow_array(list->ids, &list->capacity, (size_t)list->count + more, sizeof *ids);
    if (ids) list->ids = ids;
    return ids != NULL;
}

bool roster_add_group(roster *names, const char *name, uint32_t *group) {
    uint32_t count = names->group_names.count;
    unit_group *groups = grow_array(names->groups, &names->group_capacity, (size_t)count + 1, sizeof *groups);
    if (!groups) return false;
    names->groups = groups;
    groups[count] = (unit_group){0};
    return name_table_intern(&names->group_names, name, group);
}

static void free_type(named_type *type) {
    free(type->name);
    type_traits_free(&type->traits);
}

bool roster_add_type(roster *names, const char *name, muster_type_id id, const type_traits *traits) {
    named_type added = {strdup(name), id, {0}};
    bool is_whole = added.name && type_traits_copy(&added.traits, traits); // first, since `traits` may move
    size_t needed = (size_t)names->type_count + 1;
    named_type *types =
        is_whole ? grow_array(names->types, &names->type_capacity, needed, sizeof *types) : NULL;
    if (!types) {
        free_type(&added);
        return false;
    }
    names->types = types;
    named_type *type = &types[names->type_count++];
    if (names->type_count > names->types_named)
        names->types_named = names->type_count;
    else
        free_type(type);
    *type = added;
    return true;
}

const char *roster_type_name(const roster *names, muster_type_id id) {
    for (uint32_t i = 0; i < names->type_count; i++) {
        if (names->types[i].id.serial == id.serial) return names->types[i].name;
    }
    return NULL;
}

bool roster_reserve(roster *names, uint32_t group, uint32_t count, uint32_t last_serial) {
    size_t needed = (size_t)last_serial + 1;
    uint32_t *group_of = grow_array(names->group_of, &names->serial_capacity, needed, sizeof *group_of);
    if (!group_of) return false;
    names->group_of = group_of;
    while (names->serials_known < needed) group_of[names->serials_known++] = 0;
    return unit_list_reserve(&names->groups[group].units, count);
}

void roster_enlist(roster *names, uint32_t group, muster_unit_id first, uint32_t count) {
    unit_list *list = &names->groups[group].units;
    for (uint32_t i = 0; i < count; i++) {
        list->ids[list->count++] = (muster_unit_id){first.serial + i};
        names->group_of[first.serial + i] = group;
    }
}

void roster_mark(roster *names, const muster_unit_id *units, uint32_t count) {
    for (uint32_t i = 0; units && i < count; i++) {
        if (units[i].serial >= names->serials_known) continue;
        uint32_t index = names->group_of[units[i].serial];
        unit_group *group = &names->groups[index];
        if (group->is_marked) continue;
        group->is_marked = true;
        group->next_marked = names->first_marked;
        names->first_marked = index + 1;
    }
}

void roster_prune(roster *names, const muster_world *world) {
    while (names->first_marked) {
        unit_group *group = &names->groups[names->first_marked - 1];
        names->first_marked = group->next_marked;
        group->is_marked = false;
        unit_list *list = &group->units;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            if (muster_unit_exists(world, list->ids[i])) list->ids[kept++] = list->ids[i];
        }
        list->count = kept;
    }
}

void roster_free(roster *names) {
    for (uint32_t i = 0; i < names->group_names.count; i++) free(names->groups[i].units.ids);
    free(names->groups);
    free(names->group_of);
    name_table_free(&names->group_names);
    for (uint32_t i = 0; i < names->types_named; i++) free_type(&names->types[i]);
    free(names->types);
    *names = (roster){0};
}

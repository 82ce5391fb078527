// A session's groups and type names.
#include "play/roster.h"

#include "files/grow.h"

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

bool roster_add_type(roster *names, const char *name, muster_type_id id) {
    size_t needed = (size_t)names->type_count + 1;
    named_type *types = grow_array(names->types, &names->type_capacity, needed, sizeof *types);
    if (!types) return false;
    names->types = types;
    char *copy = strdup(name);
    if (!copy) return false;
    named_type *type = &types[names->type_count++];
    if (names->type_count > names->types_named)
        names->types_named = names->type_count;
    else
        free(type->name);
    *type = (named_type){copy, id};
    return true;
}

const char *roster_type_name(const roster *names, muster_type_id id) {
    for (uint32_t i = 0; i < names->type_count; i++) {
        if (names->types[i].id.serial == id.serial) return names->types[i].name;
    }
    return NULL;
}

void roster_enlist(roster *names, uint32_t group, muster_unit_id first, uint32_t count) {
    unit_list *list = &names->groups[group].units;
    for (uint32_t i = 0; i < count; i++) list->ids[list->count++] = (muster_unit_id){first.serial + i};
}

void roster_mark(roster *names, const muster_world *world, const muster_unit_id *units, uint32_t count) {
    for (uint32_t i = 0; units && i < count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(world, units[i], &unit) != MUSTER_OK) continue;
        unit_group *group = &names->groups[unit.tag];
        if (group->is_marked) continue;
        group->is_marked = true;
        group->next_marked = names->first_marked;
        names->first_marked = unit.tag + 1;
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
    name_table_free(&names->group_names);
    for (uint32_t i = 0; i < names->types_named; i++) free(names->types[i].name);
    free(names->types);
    *names = (roster){0};
}

// The draft on the screen: its map or the layout sheet, the selection, and the shape under way.
#include "game/draw/figures.h"
#include "game/editor/level.h"
#include "game/editor/script_map.h"
#include "game/editor/ways.h"
#include "game/view/features.h"
#include "game/view/outfits.h"

#define LEAST_BODY_POINTS 1.5F
#define MOST_BODIES 3000U // in one block; a larger one is only its box
#define LAYOUT_GRID 50.0F
#define HANDLE_REACH 4.0F

void editor_draw_block(const scene *view, const scenario *plan, const muster_block *block, colour paint,
                       bool is_ghost) {
    block_grid grid = block_grid_of(plan, block);
    box area = camera_box_to_screen(view->lens, grid.bounds);
    if (!box_overlaps(area, view->lens->view)) return;
    float radius = grid.type.radius * scene_zoom(view);
    bool shows_bodies = block->count <= MOST_BODIES && radius >= LEAST_BODY_POINTS;
    outfit worn = is_ghost ? (outfit){.plain = draw_spectre}
                           : outfit_for(&plan->map, &grid.type,
                                        block->type.serial ? &plan->traits[block->type.serial - 1] : NULL);
    draw_box(view->target, area, colour_fade(paint, shows_bodies ? 0.08F : 0.4F));
    for (uint32_t i = 0; shows_bodies && i < block->count; i++) {
        vec centre = scene_point(view, block_grid_place(&grid, i));
        if (scene_shows(view, centre, radius))
            draw_outfit(view->target, &worn, centre, radius, vec_from_degrees(block->heading), paint,
                        block->commander ? COLOUR_ACCENT : COLOUR_SHADOW);
    }
    if (!is_ghost)
        labels_add(
            view->tags, view->faces, area, paint,
            phrase_of("%s × %s", plan->groups.names[block->tag], phrase_count(block->count).text).text);
}

static void draw_named(const scene *view, const muster_shape *shape, colour paint, const char *name) {
    box bounds = draw_outline(view, shape, 1.2F, 4, colour_fade(paint, 0.8F));
    if (name[0] && box_overlaps(bounds, view->lens->view))
        labels_add(view->tags, view->faces, bounds, paint, name);
}

// A generated map has dozens of roads and fields, so like areas that are in view share one label.
static bool is_told_already(const scene *view, const map_data *map, uint32_t area) {
    for (uint32_t i = area; i-- > 0;)
        if (map->areas[i].kind == map->areas[area].kind && map->areas[i].cost == map->areas[area].cost &&
            box_overlaps(camera_box_to_screen(view->lens, shape_bounds(&map->areas[i].shape)),
                         view->lens->focus))
            return true;
    return false;
}

static void draw_fixtures(const scene *view, const scenario *plan) {
    const map_data *map = &plan->map;
    for (uint32_t i = 0; i < map->wall_count; i++) {
        if (!map->wall_ids[i]) {
            wall_style style = style_of_map_wall(map, i);
            if (style_is_among(style, STYLES_OPENWORK))
                draw_named(view, &map->walls[i], kind_colour(plan, map->wall_kinds[i]),
                           map_kind_name(map, map->wall_kinds[i]));
            continue;
        }
        if (map->wall_looks[i] == LOOK_HOUSE) {
            draw_named(view, &map->walls[i], COLOUR_BUILDING, map->wall_ids[i]);
            continue;
        }
        draw_tint(view, &map->walls[i],
                  &(fill_style){colour_mix(COLOUR_WALL_DARK, COLOUR_DOOR, 0.3F),
                                colour_fade(COLOUR_DOOR, 0.55F), COLOUR_DOOR, PATTERN_STRIPES});
        draw_named(view, &map->walls[i], COLOUR_DOOR, map->wall_ids[i]);
    }
    for (uint32_t i = 0; i < map->area_count; i++)
        draw_named(view, &map->areas[i].shape, area_colour(map->areas[i].cost),
                   is_told_already(view, map, i)
                       ? ""
                       : phrase_of("%s  ×%g", area_name(map, (int)i), (double)map->areas[i].cost).text);
}

static void draw_world(const editor *ed, scene *view) {
    const scenario *plan = ed->work.plan;
    scenario walled = preview_plan(&ed->model, plan);
    bool has_ground = view->world &&
                      terrain_draw(&ed->screen->draft_ground, view->target, &walled, view->world, view->lens);
    if (view->world && !has_ground) ed->screen->lacked_memory = true;
    if (!has_ground) draw_box(view->target, view->lens->view, COLOUR_VOID);
    if (view->world && !ed->hides_mesh) draw_navmesh(view);
    editor_draw_level(ed, view);
    if (view->world && !ed->hides_mesh) editor_draw_gaps(ed, view);
    draw_zones(view);
    draw_links(view);
    ways_draw_sites(ed, view);
    bool has_teams = blocks_have_teams(plan), is_battle = scenario_is_battle(plan);
    for (uint32_t i = 0; i < plan->block_count; i++) {
        const muster_block *block = &plan->blocks[i];
        colour paint = has_teams ? team_colour(block->team, block->tag) : group_colour(block->tag);
        editor_draw_block(view, plan, block, is_battle ? team_colour(block->team, 0) : paint, false);
    }
    draw_fixtures(view, plan);
    script_map_draw(ed, view);
    findings_draw_marks(ed, view);
}

static void draw_layout_grid(const scene *view) {
    box ground = camera_box_to_screen(view->lens, (box){0, 0, LAYOUT_SHEET_SIDE, LAYOUT_SHEET_SIDE});
    draw_box(view->target, view->lens->view, COLOUR_VOID);
    draw_box(view->target, ground, COLOUR_GROUND);
    int lines = (int)(LAYOUT_SHEET_SIDE / LAYOUT_GRID);
    for (int i = 0; i <= lines; i++) {
        float along = (float)i * LAYOUT_GRID * scene_zoom(view);
        colour paint = 2 * i == lines ? COLOUR_WALL_RIM : COLOUR_GRID_MAJOR;
        draw_box(view->target, (box){ground.x + along, ground.y, 1, ground.height}, paint);
        draw_box(view->target, (box){ground.x, ground.y + along, ground.width, 1}, paint);
    }
    draw_anchor(view->target, box_centre(ground), (vec){0, -1}, 9, false);
}

// Slots that are too near for two default bodies are red.
static void draw_layout_sheet(const editor *ed, const scene *view) {
    const float least_gap = 10;
    const scenario_layout *drawn = sheet_layout(editor_sheet(ed));
    draw_layout_grid(view);
    for (uint32_t i = 0; drawn && i < drawn->slot_count; i++) {
        const muster_slot_def *slot = &drawn->slots[i];
        bool is_crowded = false;
        for (uint32_t other = 0; other < drawn->slot_count; other++)
            is_crowded |=
                other != i && vec_distance(drawn->slots[other].at, slot->at) < 2 * SLOT_RADIUS + least_gap;
        vec centre = scene_point(view, item_shape(editor_sheet(ed), (item){ITEM_SLOT, i}).at);
        float radius = SLOT_RADIUS * scene_zoom(view);
        draw_body(view->target, centre, radius, (vec){0, -1},
                  is_crowded ? COLOUR_BAD : group_colour(slot->role), COLOUR_SHADOW);
        labels_add(view->tags, view->faces, box_around(centre, radius), COLOUR_SLOT_NAME,
                   slot->role
                       ? phrase_of("%s: %s", slot->name, ed->work.plan->roles.names[slot->role - 1]).text
                       : slot->name);
    }
}

static void outline_item(const editor *ed, const scene *view, item thing, float width, colour paint) {
    muster_shape shape = item_shape(editor_sheet(ed), thing);
    draw_outline(view, &shape, width, 0, paint);
}

static void draw_handles(const editor *ed, const scene *view) {
    handle handles[MOST_HANDLES];
    handle pointed = {.index = -1};
    if (!ed->drag.kind) handle_at(ed, ed->input->mouse.at, &pointed);
    for (int i = handles_of(ed, handles); i-- > 0;) {
        bool is_lit = handles[i].index == pointed.index && handles[i].is_between == pointed.is_between;
        box area = box_around(scene_point(view, handles[i].place),
                              HANDLE_REACH + (float)is_lit - 1.5F * (float)handles[i].is_between);
        draw_rounded(view->target, box_grow(area, 1), 2, COLOUR_SHADOW);
        draw_rounded(view->target, area, 1.5F, is_lit ? COLOUR_WHITE : COLOUR_ACCENT);
    }
}

static void draw_measure(const editor *ed, const scene *view) {
    muster_shape shape = item_shape(editor_sheet(ed), ed->chosen[0]);
    box bounds = shape_bounds(&shape);
    phrase words = phrase_of("%g × %g", (double)bounds.width, (double)bounds.height);
    if (shape.kind == MUSTER_SHAPE_CIRCLE) words = phrase_of("radius %g", (double)shape.radius);
    if (ed->drag.kind == GESTURE_MOVE) words = phrase_of("at %g, %g", (double)bounds.x, (double)bounds.y);
    if (ed->chosen[0].kind <= ITEM_WALL)
        labels_add(view->tags, view->faces, camera_box_to_screen(view->lens, bounds), COLOUR_ACCENT,
                   words.text);
}

static void draw_pointer(const editor *ed, const scene *view) {
    vec at = ed->input->mouse.at;
    vec place = camera_to_world(view->lens, at);
    vec snapped = scene_point(view, editor_snap(ed, place));
    bool is_free = !ed->drag.kind && !ed->asked && editor_points_at_map(ed);
    bool selects = ed->tool == TOOL_SELECT || ed->tool == TOOL_LAYOUT;
    item thing;
    for (uint32_t i = 0; i < ed->corner_count; i++) {
        vec corner = scene_point(view, ed->corners[i]);
        if (i + 1 < ed->corner_count || is_free)
            draw_line(view->target, corner,
                      i + 1 < ed->corner_count ? scene_point(view, ed->corners[i + 1]) : snapped, 2,
                      COLOUR_ACCENT);
        draw_disc(view->target, corner, i == 0 ? HANDLE_POINTS - 1 : HANDLE_REACH - 1, COLOUR_ACCENT);
    }
    if (ed->drag.kind == GESTURE_BOX) {
        box area = box_between(scene_point(view, ed->drag.pressed_place), at);
        draw_box(view->target, area, colour_fade(COLOUR_ACCENT, 0.08F));
        draw_rounded_outline(view->target, area, 1, 1, COLOUR_ACCENT);
    } else if (is_free && selects &&
               item_at(editor_sheet(ed), place, HANDLE_REACH / scene_zoom(view), &thing)) {
        outline_item(ed, view, thing, 1.2F, colour_fade(COLOUR_WHITE, 0.7F));
    } else if (is_free && ed->tool != TOOL_SELECT) {
        draw_ring(view->target, snapped, ed->layout_name ? SLOT_RADIUS * scene_zoom(view) : HANDLE_REACH,
                  1.5F, colour_fade(COLOUR_ACCENT, 0.7F));
    }
}

void editor_draw_map(const editor *ed) {
    display *screen = ed->screen;
    scene view = {.target = &screen->frame,
                  .faces = screen->widgets.faces,
                  .tags = &screen->tags,
                  .lens = &ed->lens,
                  .world = ed->model.world,
                  .map = &ed->work.plan->map};
    preview_body body = editor_mesh_body(ed);
    preview_find(&ed->model, &body, &view.mesh_type);
    labels_begin(view.tags, &screen->widgets, ed->places.view);
    pixel_box clip = canvas_clip(view.target, ed->places.view);
    if (ed->drag.kind > GESTURE_BOX && ed->drag.has_moved && ed->chosen_count == 1) draw_measure(ed, &view);
    if (ed->layout_name)
        draw_layout_sheet(ed, &view);
    else
        draw_world(ed, &view);
    draw_pointer(ed, &view);
    for (uint32_t i = 0; i < ed->chosen_count; i++)
        outline_item(ed, &view, ed->chosen[i], 2, ed->drag.is_refused ? COLOUR_BAD : COLOUR_ACCENT);
    labels_draw(view.tags, view.target, view.faces);
    draw_handles(ed, &view);
    view.target->clip = clip;
}

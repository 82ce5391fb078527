// Woods, crags, lakes, houses, fields and the like.
#include "files/land/features.h"

#define GAP ((float)LAND_LEAST_GAP + 6) // with some to spare for rounding
#define WIDE_GAP 120.0F                 // between great things, so that a company can pass
#define VERGE 14.0F
#define CROWN 27.0F // a tree's radius, about
#define SHORE 0.16F // the share of a lake's radius that is reeds

enum { TRIES_FOR_EACH = 40 };

static outline any_blob(plot *ground, muster_vec at, float radius, float roughness) {
    float stretch = plot_roll(ground, 1, 1.45F), turns = plot_roll(ground, 0, 1);
    return outline_blob(ground, at, (muster_vec){radius * stretch, radius / stretch}, turns, roughness);
}

static outline shrunk(outline shape, muster_vec middle, float share) {
    for (uint32_t i = 0; i < shape.count; i++)
        shape.corners[i] = vec_between(middle, shape.corners[i], share);
    return shape;
}

static void put_crown(plot *ground, muster_vec at, float radius) {
    outline crown = outline_circle(at, radius * plot_roll(ground, 0.85F, 1.2F));
    if (plot_is_inside(&crown, -crown.radius)) plot_wall(ground, &crown, LOOK_TREE);
}

// Evenly along an outline.
static void put_crowns(plot *ground, const outline *line, float radius, float spacing) {
    float along = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        muster_vec from = line->corners[i], to = line->corners[(i + 1) % line->count];
        float length = vec_distance(from, to);
        while (along < length) {
            put_crown(ground, vec_between(from, to, along / length), radius);
            along += spacing;
        }
        along -= length;
    }
}

// A solid core leaves no pockets between the trees.
static bool put_wood(plot *ground, const outline *core, muster_vec at, float radius) {
    if (!plot_has_room(ground, core, WIDE_GAP + CROWN, VERGE + CROWN)) return false;
    plot_wall(ground, core, LOOK_TREE);
    put_crowns(ground, core, CROWN, 1.7F * CROWN);
    int rings = (int)(radius / (2 * CROWN) + 0.5F);
    for (int ring = rings - 1; ring > 0; ring--) {
        outline inner = shrunk(*core, at, (float)ring / (float)rings);
        put_crowns(ground, &inner, 1.2F * CROWN, 2.4F * CROWN);
    }
    put_crown(ground, at, 1.2F * CROWN);
    return true;
}

bool feature_wood(plot *ground, muster_vec at, float radius) {
    outline core = any_blob(ground, at, radius, 0.03F);
    return plot_is_inside(&core, GAP + 1.2F * CROWN) && put_wood(ground, &core, at, radius);
}

// It lies along the edge, so that it leaves no thin wedge of ground behind it.
static outline edge_blob(plot *ground, muster_vec at, float radius, float roughness) {
    bool is_along_side = fabsf(at.y) < PLOT_CORNER.y;
    return outline_blob(ground, at, (muster_vec){1.5F * radius, 0.7F * radius}, is_along_side ? 0.25F : 0,
                        roughness);
}

// One that neither covers a corner nor keeps well away from it could cut it off.
static bool spares_corners(muster_vec at, float radius) {
    float distance = vec_distance((muster_vec){fabsf(at.x), fabsf(at.y)}, PLOT_CORNER);
    return distance == 0 || distance > 2.2F * radius + WIDE_GAP;
}

bool feature_edge_wood(plot *ground, muster_vec at, float radius) {
    outline core = edge_blob(ground, at, radius, 0.03F);
    return spares_corners(at, radius) && put_wood(ground, &core, at, radius);
}

static bool put_if_room(plot *ground, const outline *shape, wall_look look, float gap) {
    if (!plot_has_room(ground, shape, gap, VERGE)) return false;
    plot_wall(ground, shape, look);
    return true;
}

static bool put_inside(plot *ground, const outline *shape, wall_look look, float gap) {
    return plot_is_inside(shape, GAP) && put_if_room(ground, shape, look, gap);
}

bool feature_crag(plot *ground, muster_vec at, float radius) {
    outline rock = any_blob(ground, at, radius, 0.1F);
    return put_inside(ground, &rock, LOOK_STONE, WIDE_GAP);
}

bool feature_edge_crag(plot *ground, muster_vec at, float radius) {
    outline rock = edge_blob(ground, at, radius, 0.07F);
    return spares_corners(at, radius) && put_if_room(ground, &rock, LOOK_STONE, WIDE_GAP);
}

bool feature_lake(plot *ground, muster_vec at, float radius) {
    float turns = plot_roll(ground, -0.06F, 0.06F);
    outline water = outline_blob(ground, at, (muster_vec){1.35F * radius, 0.7F * radius}, turns, 0.01F);
    outline reeds = shrunk(water, plot_near(ground, at, (muster_vec){radius, radius / 2}), 1 + SHORE);
    if (!plot_is_inside(&water, GAP) || !plot_has_room(ground, &water, WIDE_GAP, VERGE) ||
        !plot_has_room(ground, &reeds, 0, 0))
        return false;
    if (radius > WIDE_GAP) plot_area(ground, &reeds, GROUND_REEDS);
    plot_wall(ground, &water, LOOK_WATER);
    return true;
}

static bool spread_if_room(plot *ground, const outline *patch, ground_kind kind) {
    if (!plot_is_inside(patch, VERGE) || !plot_has_room(ground, patch, VERGE, VERGE / 2)) return false;
    plot_area(ground, patch, kind);
    return true;
}

bool feature_marsh(plot *ground, muster_vec at, float radius) {
    outline marsh = any_blob(ground, at, radius, 0.03F), pool = any_blob(ground, at, radius / 4, 0.02F);
    bool has_pool = plot_is_inside(&pool, GAP) && plot_has_room(ground, &pool, GAP, 0);
    if (!spread_if_room(ground, &marsh, GROUND_MARSH)) return false;
    if (has_pool) plot_wall(ground, &pool, LOOK_WATER);
    return true;
}

bool feature_scree(plot *ground, muster_vec at, float radius) {
    outline scree = any_blob(ground, at, radius, 0.08F);
    return spread_if_room(ground, &scree, GROUND_SCREE);
}

bool feature_tree(plot *ground, muster_vec at, float radius) {
    outline crown = outline_circle(at, fmaxf(radius, 0.7F * CROWN));
    return put_inside(ground, &crown, LOOK_TREE, GAP);
}

bool feature_boulder(plot *ground, muster_vec at, float radius) {
    outline rock = any_blob(ground, at, fmaxf(radius, 0.7F * CROWN), 0.1F);
    return put_inside(ground, &rock, LOOK_STONE, GAP);
}

// Upright, as only such a roof is drawn with slopes.
bool feature_house(plot *ground, muster_vec at, float radius) {
    float length = 2 * fmaxf(radius, 32), depth = length * plot_roll(ground, 0.58F, 0.72F);
    outline house = outline_box(at, plot_chance(ground, 0.5F) ? (muster_vec){length, depth}
                                                              : (muster_vec){depth, length});
    return put_inside(ground, &house, LOOK_HOUSE, GAP);
}

// Two or three strips side by side.
bool feature_fields(plot *ground, muster_vec at, float radius) {
    muster_vec along = vec_from_turns(plot_roll(ground, -0.05F, 0.05F));
    if (plot_chance(ground, 0.5F)) along = vec_right(along);
    outline whole = outline_bar(vec_advance(at, along, -radius), vec_advance(at, along, radius), 2 * radius);
    outline middle = outline_circle(at, radius);
    if (!plot_is_inside(&whole, VERGE) || !plot_has_room(ground, &whole, VERGE, VERGE) ||
        !plot_has_room(ground, &middle, 0, 0))
        return false;
    int strips = radius > WIDE_GAP ? 3 : 2;
    float width = 2 * radius / (float)strips;
    for (int i = 0; i < strips; i++) {
        muster_vec centre = vec_advance(at, vec_right(along), ((float)i + 0.5F) * width - radius);
        muster_vec from = vec_advance(centre, along, -radius * plot_roll(ground, 0.7F, 1));
        outline strip = outline_bar(from, vec_advance(centre, along, radius), width - VERGE);
        plot_area(ground, &strip, GROUND_FIELD);
    }
    return true;
}

// A row of trees across the way that the armies take.
bool feature_hedge(plot *ground, muster_vec at, float radius) {
    muster_vec along = vec_from_turns(plot_roll(ground, 0.2F, 0.3F));
    int trees = (int)(2 * radius / CROWN);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i <= trees; i++) {
            muster_vec place = vec_advance(at, along, (float)i * CROWN - radius);
            outline crown = outline_circle(place, CROWN);
            if (pass == 1)
                put_crown(ground, place, 0.75F * CROWN);
            else if (!plot_is_inside(&crown, GAP) || !plot_has_room(ground, &crown, GAP, 0))
                return false;
        }
    }
    return true;
}

// Its rows break up a formation, and stop a charge.
bool feature_orchard(plot *ground, muster_vec at, float radius) {
    const float crown = 0.7F * CROWN, spacing = GAP + 2 * crown + 4;
    outline whole = outline_circle(at, radius);
    if (!plot_is_inside(&whole, GAP) || !plot_has_room(ground, &whole, GAP, VERGE)) return false;
    muster_vec along = vec_from_turns(plot_roll(ground, 0, 1));
    for (int row = -1; row <= 1; row++) {
        muster_vec middle = vec_advance(at, vec_right(along), (float)row * spacing);
        for (int i = -1; i <= 1; i++)
            feature_tree(ground, vec_advance(middle, along, (float)i * spacing), crown);
    }
    return true;
}

void scatter(plot *ground, scattering what, muster_vec middle, muster_vec reach) {
    uint32_t tries = what.count * TRIES_FOR_EACH;
    for (uint32_t i = 0, placed = 0; i < tries && placed < what.count; i++) {
        muster_vec at = plot_near(ground, middle, reach);
        float share = plot_roll(ground, 0.8F, 1.1F) - 0.45F * (float)i / (float)tries;
        placed += what.put(ground, at, what.radius * share);
    }
}

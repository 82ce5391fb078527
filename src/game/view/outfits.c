// Chooses a type's figure from its look, its weapon and the way it moves.
#include "game/view/outfits.h"

#include "game/model/wall_styles.h"

#define PORTRAIT_GROWTH 1.3F // a silhouette fills less of its box than a disc does

outfit outfit_for(const map_data *map, const muster_type_def *def, const type_traits *traits) {
    outfit worn = {.plain = figure_of(def, traits && type_is_boat(map, traits))};
    if (!traits) return worn;
    // An armed boat or vehicle is still a boat or a vehicle.
    bool has_hull = worn.plain == draw_boat || worn.plain == draw_hull;
    worn.look = has_hull ? look_named(traits->look) : look_of_type(traits->look, def, &traits->combat);
    return worn;
}

outfit outfit_of(const scene *view, muster_type_id type) {
    muster_type_def def = muster_type_def_default();
    (void)muster_type_read(view->world, type, &def); // a living unit's type exists
    outfit worn = outfit_for(view->map, &def, session_type_traits(view->play, type));
    worn.type = type;
    worn.combat = battle_type(view->fight, type);
    return worn;
}

void draw_outfit(canvas *target, const outfit *worn, vec centre, float radius, vec heading, colour paint,
                 colour outline) {
    if (worn->look)
        draw_posed_look(target, worn->look, centre, radius, heading, paint,
                        (pose){.is_chosen = outline != COLOUR_SHADOW});
    else
        worn->plain(target, centre, radius, heading, paint, outline);
}

void draw_outfit_picture(canvas *target, const outfit *worn, vec centre, float radius, vec heading,
                         colour paint) {
    if (worn->look)
        draw_portrait(target, worn->look, box_around(centre, radius * PORTRAIT_GROWTH), paint);
    else
        worn->plain(target, centre, radius, heading, paint, COLOUR_SHADOW);
}

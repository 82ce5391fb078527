// Lists the regions that the last frame left.
#include "game/shell/widget_log.h"

void widget_log_write(const app *game) {
    FILE *log = game->feedback.log;
    const ui *widgets = &game->screen.widgets;
    const camera *lens = editor_is_open(game->editing) ? editor_lens(game->editing) : &game->viewport.lens;
    vec at = game->input.mouse.at;
    (void)fprintf(log, "frame %d %d %.2f %.2f %.5f %s |", round_int(at.x), round_int(at.y),
                  (double)lens->now.origin.x, (double)lens->now.origin.y, (double)lens->now.zoom,
                  camera_is_gliding(lens) ? "gliding" : "still");
    for (const ui_region *region = widgets->regions; region < widgets->regions + widgets->region_count;
         region++) {
        const char *name = ACTIONS[region->request.action].name;
        vec middle = box_centre(region->area);
        if ((name || region->label[0]) && ui_region_at(widgets, middle) == region)
            (void)fprintf(log, "%d %d\t%s\t%s|", round_int(middle.x), round_int(middle.y), region->label,
                          name ? name : "");
    }
    feedback_log(&game->feedback, "%s", "");
}

// Going to the layout sheet, where a layout is drawn, and back.
#include "game/editor/state.h"

#include <stdlib.h>
#include <string.h>

// A layout needs a slot, so it begins with one.
static phrase add_layout(editor *ed) {
    cJSON *layouts = tree_object(ed->work.root, "layouts");
    phrase name = phrase_of("custom");
    for (int number = 2; cJSON_HasObjectItem(layouts, name.text); number++)
        name = phrase_of("custom %d", number);
    tree_set(layouts, name.text, cJSON_Parse("[{\"id\": \"lead\", \"at\": [0, 50]}]"));
    editor_commit(ed, "added layout");
    return name;
}

void layout_open(editor *ed, int index) {
    if (index >= (int)ed->work.plan->layout_names.count) return;
    char *name = strdup(index < 0 ? add_layout(ed).text : ed->work.plan->layout_names.names[index]);
    feedback_check_memory(ed->feedback, name != NULL);
    if (!name) return;
    if (!ed->layout_name) ed->map_lens = ed->lens;
    free(ed->layout_name);
    ed->layout_name = name;
    ed->tool = TOOL_LAYOUT;
    ed->chosen_count = 0;
    ed->lens = camera_make(ed->places.view, ed->places.focus, (vec){LAYOUT_SHEET_SIDE, LAYOUT_SHEET_SIDE});
    edit_run(ed, (action_request){EDIT_FIT, 0});
    camera_settle(&ed->lens);
    editor_refresh(ed);
}

void layout_leave(editor *ed) {
    if (!ed->layout_name) return;
    free(ed->layout_name);
    ed->layout_name = NULL;
    ed->tool = TOOL_SELECT;
    ed->chosen_count = 0;
    ed->lens = ed->map_lens;
    if (vec_distance(ed->lens.map_size, ed->work.plan->map.size) > 0)
        ed->lens = camera_make(ed->places.view, ed->places.focus, ed->work.plan->map.size);
    camera_set_view(&ed->lens, ed->places.view, ed->places.focus);
}

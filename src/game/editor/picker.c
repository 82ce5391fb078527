// Choosing a file to open, or a name to save under.
#include "files/scenario/bundle.h"
#include "files/text/grow.h"
#include "game/editor/state.h"
#include "game/ui/chrome.h"
#include "game/ui/controls.h"
#include "platform/cause.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 620.0F
#define HEIGHT 500.0F
#define ROW_HEIGHT 26.0F
#define ENDING ".json"

static void forget_entries(picker *files) {
    while (files->count > 0) free(files->entries[--files->count].name);
}

void picker_free(picker *files) {
    forget_entries(files);
    free(files->entries);
    free(files->folder);
    *files = (picker){0};
}

static bool is_folder(const char *path) {
    return path && disk_look(path).kind == DISK_FOLDER;
}

static int folders_first(const void *left, const void *right) {
    const picker_entry *a = left;
    const picker_entry *b = right;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder : strcmp(a->name, b->name);
}

static void add_entry(picker *files, const char *name) {
    static const char *const ENDINGS[] = {ENDING, ".map", ".tmx", ".tmj"};
    char *path = path_join(files->folder, name);
    picker_entry entry = {NULL, is_folder(path)};
    const char *ending = strrchr(name, '.');
    free(path);
    if (!entry.is_folder && (!ending || words_find(WORDS(ENDINGS), ending) < 0)) return;
    picker_entry *grown =
        grow_array(files->entries, &files->capacity, (size_t)files->count + 1, sizeof entry);
    if (grown) files->entries = grown;
    entry.name = grown ? strdup(name) : NULL;
    if (entry.name) files->entries[files->count++] = entry;
}

// It takes over `path`, which may be NULL.
static bool go_to(editor *ed, char *path) {
    char *whole = path ? disk_full_path(path) : NULL;
    disk_listing listing;
    bool is_listed = whole && disk_list(&listing, whole);
    if (!is_listed && path) feedback_tell(ed->feedback, NOTICE_WARNING, "%s: %s", path, cause_words(errno));
    free(path);
    if (!is_listed) {
        free(whole);
        return false;
    }
    picker *files = &ed->files;
    forget_entries(files);
    free(files->folder);
    files->folder = whole;
    ed->screen->widgets.scrolls[SCROLL_DIALOG] = (ui_scroll){0};
    for (uint32_t i = 0; i < listing.count; i++) add_entry(files, listing.names[i]);
    disk_listing_free(&listing);
    if (files->count > 0) qsort(files->entries, files->count, sizeof *files->entries, folders_first);
    return true;
}

// From the scenario's name, with nothing in it that a shell would mind.
static phrase suggested_name(const editor *ed) {
    const char *title = ed->work.plan->name;
    phrase name = {{0}};
    size_t length = 0;
    for (const unsigned char *letter = (const unsigned char *)title;
         *letter && strlen(title) < TEXT_CAPACITY / 2; letter++) {
        if (isalnum(*letter) || !isascii(*letter))
            name.text[length++] = (char)tolower(*letter);
        else if (length > 0 && name.text[length - 1] != '_' && letter[1])
            name.text[length++] = '_';
    }
    return phrase_of("%s" ENDING, length ? name.text : "untitled");
}

static void put_name(editor *ed, const char *name) {
    feedback_check_memory(ed->feedback, text_field_open(&ed->typing, name, true));
    ed->typed_field = PICK_NAME;
    feedback_log(ed->feedback, "typing a file to %s", ed->asked == ASK_OPEN ? "open" : "save");
}

void picker_open(editor *ed, question purpose) {
    problem ignored; // the working folder will do
    bool is_at_home = purpose == ASK_SAVE_AS && ed->has_file && !file_is_bundled(ed->work.path);
    char *first = is_at_home ? path_beside(ed->work.path, ".") : NULL;
    if (purpose == ASK_OPEN && ed->files.folder) first = strdup(ed->files.folder);
    if (!go_to(ed, first) && !go_to(ed, editor_user_path(ed, USER_SCENARIOS, true, &ignored)) &&
        !go_to(ed, strdup("."))) {
        ed->intended = INTENT_NONE;
        return;
    }
    editor_ask(ed, purpose, NULL);
    put_name(ed, purpose == ASK_SAVE_AS ? suggested_name(ed).text : "");
}

void picker_choose(editor *ed, int row) {
    problem error = {{0}};
    const picker *files = &ed->files;
    if (row == PICK_UP) go_to(ed, path_join(files->folder, ".."));
    if (row == PICK_OWN_FOLDER) go_to(ed, editor_user_path(ed, USER_SCENARIOS, true, &error));
    if (row == PICK_BUNDLED) go_to(ed, bundle_path("scenarios", &error));
    if (error.text[0]) feedback_tell(ed->feedback, NOTICE_WARNING, "%s", error.text);
    if (row < 0 || (uint32_t)row >= files->count) return;
    if (files->entries[row].is_folder)
        go_to(ed, path_join(files->folder, files->entries[row].name));
    else
        put_name(ed, files->entries[row].name);
}

// A whole path may be typed too. A folder's name goes into that folder.
void picker_accept(editor *ed) {
    const char *name = ed->typing.text;
    if (!name || !name[0]) return;
    char *path = path_is_absolute(name) ? strdup(name) : path_join(ed->files.folder, name);
    if (is_folder(path)) {
        go_to(ed, path);
        put_name(ed, "");
        return;
    }
    size_t size = path ? strlen(path) + sizeof ENDING : 0;
    char *whole = path ? malloc(size) : NULL;
    bool saves = ed->asked == ASK_SAVE_AS;
    if (whole)
        (void)snprintf(whole, size, "%s%s", path, saves && !strchr(path_file_name(path), '.') ? ENDING : "");
    ed->asked = ASK_NOTHING;
    text_field_close(&ed->typing);
    if (whole && saves)
        editor_save_to(ed, whole);
    else if (feedback_check_memory(ed->feedback, whole != NULL))
        editor_intend(ed, INTENT_OPEN, whole);
    free(whole);
    free(path);
}

static void draw_entries(const editor *ed, box area) {
    ui *widgets = &ed->screen->widgets;
    const picker *files = &ed->files;
    draw_rounded(widgets->target, area, UI_CORNER, COLOUR_VOID);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_DIALOG, box_grow(area, -UI_GAP));
    if (files->count == 0)
        draw_text(widgets->target, widgets->faces, area, TEXT_BODY, ALIGN_CENTRE, COLOUR_MUTED,
                  "No scenarios or maps here yet");
    for (uint32_t i = 0; i < files->count; i++) {
        const picker_entry *entry = &files->entries[i];
        box row = cut_top(&pass.rest, ROW_HEIGHT);
        if (!box_overlaps(row, area)) continue;
        bool is_named = ed->typing.text && strcmp(ed->typing.text, entry->name) == 0;
        if (ui_button_region(widgets, row, &(ui_button){{EDIT_PICK, (int)i}, .label = entry->name}) ||
            is_named)
            draw_rounded(widgets->target, row, UI_CORNER, COLOUR_RAISED);
        draw_icon(widgets->target, box_centre(cut_left(&row, ROW_HEIGHT + UI_GAP)),
                  entry->is_folder ? ICON_FOLDER : ICON_POLYGON,
                  entry->is_folder ? COLOUR_ACCENT : COLOUR_MUTED);
        ui_text(widgets, row, TEXT_BODY, COLOUR_TEXT, entry->name);
    }
    ui_scroll_end(widgets, &pass);
}

// The end of a long path says more than its start.
static const char *tail_of(fonts *faces, const char *path, float width) {
    while (text_width(faces, TEXT_SMALL, path) > width && strchr(path + 1, '/')) path = strchr(path + 1, '/');
    return path;
}

void picker_draw(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    bool saves = ed->asked == ASK_SAVE_AS;
    box inside = dialog_begin(widgets, WIDTH, HEIGHT, saves ? "Save as" : "Open", "");
    box row = cut_top(&inside, UI_BUTTON_HEIGHT);
    ui_button_add(widgets, &row, ALIGN_LEFT,
                  (ui_button){{EDIT_PICK, PICK_UP}, ICON_LEFT, .tip = "The folder above"});
    if (!saves)
        ui_button_add(widgets, &row, ALIGN_RIGHT,
                      (ui_button){{EDIT_PICK, PICK_BUNDLED}, .label = "Examples"});
    ui_button_add(widgets, &row, ALIGN_RIGHT,
                  (ui_button){{EDIT_PICK, PICK_OWN_FOLDER},
                              .label = "My scenarios",
                              .tip = "What is saved here shows in the scenario browser"});
    row = box_centred(row, row.width - 2 * UI_GAP, row.height);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, tail_of(widgets->faces, ed->files.folder, row.width));
    row = cut_bottom(&inside, UI_BUTTON_HEIGHT);
    ui_button_add(widgets, &row, ALIGN_RIGHT,
                  (ui_button){{EDIT_ANSWER, ANSWER_YES}, .label = saves ? "Save" : "Open", .is_on = true});
    ui_button_add(widgets, &row, ALIGN_RIGHT, (ui_button){{EDIT_ANSWER, ANSWER_CANCEL}, .label = "Cancel"});
    cut_right(&row, UI_GAP);
    float height = text_field_height(widgets, row.width, ed->typing.text ? ed->typing.text : "");
    box name = {row.x, box_bottom(row) - 2 - height, row.width, height};
    text_field_draw(widgets, name, (action_request){EDIT_PICK, PICK_NAME},
                    ed->typing.text ? &ed->typing : NULL, "", "A file's name, or a whole path");
    inside.height = name.y - inside.y;
    draw_entries(ed, box_centred(inside, inside.width, inside.height - 2 * UI_MARGIN));
}

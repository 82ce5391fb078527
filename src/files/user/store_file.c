// A damaged file is kept, byte for byte, under another name, and what is sound in it stays in use.
#include "files/user/store_file.h"

#include "files/json/json_writer.h"
#include "files/map/document.h"
#include "files/output/output.h"
#include "platform/cause.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { STORE_VERSION = 1, MOST_SET_ASIDE = 1000, MOST_SALVAGED_LINES = 10000 };

typedef enum file_state { FILE_SOUND, FILE_ABSENT, FILE_DAMAGED, FILE_NEWER } file_state;

// ---- Entries ------------------------------------------------------------------------------------------

const cJSON *store_get(const cJSON *root, const char *section, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(root, section), key);
}

bool store_put(cJSON *root, const char *section, const char *key, cJSON *item) {
    cJSON *object = cJSON_GetObjectItem(root, section);
    if (!cJSON_IsObject(object)) {
        cJSON_DeleteItemFromObject(root, section);
        object = cJSON_AddObjectToObject(root, section);
    }
    bool put =
        item && (store_get(root, section, key) ? cJSON_ReplaceItemInObjectCaseSensitive(object, key, item)
                                               : cJSON_AddItemToObject(object, key, item));
    if (!put) cJSON_Delete(item);
    return put;
}

void store_drop(cJSON *root, const char *section, const char *key) {
    cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItem(root, section), key);
}

// ---- Reading ------------------------------------------------------------------------------------------

// Takes out what is bad. False if anything was, and then the root's source has a cause.
static bool weed_section(cJSON *json, const json_node *root, const store_section *format) {
    json_node section = json_member(root, format->key);
    if (!format->check_form(&section)) {
        cJSON_DeleteItemFromObject(json, format->key);
        return false;
    }
    bool is_sound = true;
    cJSON *entries = cJSON_GetObjectItem(json, format->key);
    for (json_node next = json_first(&section); next.item;) {
        json_node entry = next;
        json_next(&next);
        if (format->check_entry(&entry)) continue;
        cJSON_Delete(cJSON_DetachItemViaPointer(entries, (cJSON *)entry.item));
        is_sound = false;
    }
    return is_sound;
}

static bool weed(cJSON *json, const store_format *format, const char *path, problem *cause) {
    json_source source = {path, cause, NULL};
    json_node root = json_root(&source, json);
    bool is_sound = true;
    for (size_t i = 0; i < format->section_count; i++)
        is_sound &= weed_section(json, &root, &format->sections[i]);
    return is_sound;
}

// Adds the member that the line holds, if it holds a whole one.
static void salvage_line(cJSON *json, const char *section, const char *line, size_t length) {
    char *text = malloc(length + sizeof "{\n}");
    if (!text) return;
    (void)snprintf(text, length + sizeof "{\n}", "{%.*s\n}", (int)length, line);
    document parsed;
    problem ignored;
    if (document_open_text(&parsed, text, "", NULL, &ignored) && parsed.json && parsed.json->child) {
        const cJSON *member = parsed.json->child;
        cJSON *copy = cJSON_Duplicate(member, true);
        if (section)
            (void)store_put(json, section, member->string, copy);
        else if (!cJSON_AddItemToObject(json, member->string, copy))
            cJSON_Delete(copy);
    }
    document_close(&parsed);
    free(text);
}

// A slip of the hand or a cut spoils the JSON as a whole, but most of its lines can still be read.
static cJSON *salvage(const char *text, const store_format *format) {
    cJSON *json = cJSON_CreateObject();
    for (int count = 0; json && text && *text && count < MOST_SALVAGED_LINES; count++) {
        size_t length = strcspn(text, "\n");
        salvage_line(json, format->section_by_line, text, length);
        text += length + (text[length] == '\n');
    }
    return json;
}

// `json` is NULL only for want of memory.
static file_state read_file(cJSON **json, const char *path, const store_format *format, problem *cause) {
    if (!disk_has(path)) {
        *json = cJSON_CreateObject();
        return FILE_ABSENT;
    }
    document opened;
    problem later;
    double version = 0;
    bool is_parsed =
        document_open(&opened, path, NULL, cause) && (opened.json || JSON_FAIL(&opened.root, "is not JSON"));
    bool is_sound = is_parsed && json_required(MEMBER(&opened.root, "version")) &&
                    json_whole(MEMBER(&opened.root, "version"), 1, INT32_MAX, &version);
    *json = version > STORE_VERSION ? cJSON_CreateObject()
            : is_parsed             ? cJSON_Duplicate(opened.json, true)
                                    : salvage(opened.file.text, format);
    document_close(&opened);
    if (version > STORE_VERSION) {
        problem_set(cause, "%s: is from a newer Muster, so it is neither read nor changed", path);
        return FILE_NEWER;
    }
    is_sound &= weed(*json, format, path, is_sound ? cause : &later);
    return is_sound ? FILE_SOUND : FILE_DAMAGED;
}

// ---- Writing ------------------------------------------------------------------------------------------

// Keys that this version does not know are written back as they were.
bool store_change_write(const store_change *change, problem *error) {
    output_file output;
    if (!output_open(&output, change->path, error)) return false;
    json_writer out = {.stream = output.stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", STORE_VERSION);
    const cJSON *version = cJSON_GetObjectItem(change->json, "version");
    for (const cJSON *part = change->json->child; part; part = part->next) {
        if (part != version) json_put_tree(&out, part->string, part);
    }
    json_end(&out);
    return output_commit(&output, error);
}

static bool copy_file(const char *from, const char *to) {
    FILE *source = disk_open_to_read(from);
    if (!source) return false;
    output_file copy;
    problem ignored;
    char bytes[BUFSIZ];
    bool is_copied = output_open(&copy, to, &ignored);
    while (is_copied && !feof(source)) {
        size_t size = fread(bytes, 1, sizeof bytes, source);
        is_copied = !ferror(source) && output_write(&copy, bytes, size, &ignored);
    }
    is_copied = is_copied && output_commit(&copy, &ignored);
    output_discard(&copy);
    (void)fclose(source); // nothing was written
    return is_copied;
}

// The first free number, so that nothing that was set aside earlier is replaced. NULL if there is none.
static char *free_aside_path(const char *path) {
    for (int number = 1; number <= MOST_SET_ASIDE; number++) {
        problem name;
        problem_set(&name, "%s.damaged-%d", path_file_name(path), number);
        char *aside = path_beside(path, name.text);
        if (!aside || !disk_has(aside)) return aside;
        free(aside);
    }
    return NULL;
}

static bool has_entries(const cJSON *json, const store_format *format) {
    for (size_t i = 0; i < format->section_count; i++) {
        if (cJSON_GetArraySize(cJSON_GetObjectItem(json, format->sections[i].key)) > 0) return true;
    }
    return false;
}

// It adds to `cause` what became of the file. One that is still of use is copied, so that it is never absent.
static bool set_aside(store_change *change, const store_format *format, problem *cause) {
    char *aside = free_aside_path(change->path);
    problem ignored;
    change->is_new = !has_entries(change->json, format);
    bool is_done =
        aside && (change->is_new ? disk_move(change->path, aside)
                                 : copy_file(change->path, aside) && store_change_write(change, &ignored));
    if (!is_done)
        problem_set(cause, "%s. It cannot be set aside, so nothing will be saved to it", cause->text);
    else if (change->is_new)
        problem_set(cause, "%s. It is set aside as %s", cause->text, path_file_name(aside));
    else
        problem_set(cause, "%s. The rest is kept, and the file as it was is %s", cause->text,
                    path_file_name(aside));
    free(aside);
    return is_done;
}

bool store_change_begin(store_change *change, const char *folder, const store_format *format,
                        problem *error) {
    *change = (store_change){.path = path_join(folder, format->name)};
    if (!folder_lock_take(&change->lock, folder)) {
        return errno == EBUSY ? FAIL(error, "%s: another Muster is busy with it", folder)
                              : FAIL(error, "%s: cannot be opened: %s", folder, cause_words(errno));
    }
    if (!change->path) return FAIL_NO_MEMORY(error);
    file_state state = read_file(&change->json, change->path, format, error);
    if (!change->json) return FAIL_NO_MEMORY(error);
    change->is_new = state == FILE_ABSENT;
    return state == FILE_DAMAGED ? set_aside(change, format, error) : state != FILE_NEWER;
}

void store_change_end(store_change *change) {
    folder_lock_release(&change->lock);
    cJSON_Delete(change->json);
    free(change->path);
}

// Files are replaced whole, so reading needs no lock. Mending does, and is a change like any other.
cJSON *store_file_read(const char *folder, const store_format *format, problem_list *messages) {
    if (!folder) return cJSON_CreateObject();
    char *path = path_join(folder, format->name);
    if (!path) return NULL;
    cJSON *json;
    problem cause;
    file_state state = read_file(&json, path, format, &cause);
    free(path);
    if (state == FILE_DAMAGED) {
        store_change mending;
        (void)store_change_begin(&mending, folder, format, &cause);
        store_change_end(&mending);
    }
    if (state == FILE_DAMAGED || state == FILE_NEWER) problem_list_add(messages, "%s", cause.text);
    return json;
}

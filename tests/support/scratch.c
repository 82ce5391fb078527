// Scratch folders, and the files in them.
#include "support/support.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct kept_block {
    void *block;
    struct kept_block *next;
} kept_block;

// Tests run one at a time, and a failed one leaves by longjmp, so what they hold is freed from here.
static kept_block *kept;

void *keep_until_teardown(void *block) {
    kept_block *entry = malloc(sizeof *entry);
    REQUIRE(block && entry);
    *entry = (kept_block){block, kept};
    kept = entry;
    return block;
}

char *format_text(const char *format, ...) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream);
    va_list values;
    va_start(values, format);
    int written = vfprintf(stream, format, values);
    va_end(values);
    REQUIRE(fclose(stream) == 0 && written >= 0);
    return keep_until_teardown(text);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

static int is_real_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int list_folder(const char *folder, struct dirent ***entries) {
    int count = scandir(folder, entries, is_real_entry, alphasort);
    REQUIRE(count >= 0);
    for (int i = 0; i < count; i++) keep_until_teardown((*entries)[i]);
    if (*entries) keep_until_teardown(*entries);
    return count;
}

int count_files(const char *folder) {
    struct dirent **entries;
    return list_folder(folder, &entries);
}

static void remove_tree(const char *path) {
    if (unlink(path) == 0) return;
    struct dirent **entries;
    int count = list_folder(path, &entries);
    for (int i = 0; i < count; i++) remove_tree(format_text("%s/%s", path, entries[i]->d_name));
    REQUIRE(rmdir(path) == 0);
}

int scratch_enter(void **state) {
    const char *parent = getenv("TMPDIR");
    char *folder = format_text("%s/muster-test-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    *state = folder;
    return mkdtemp(folder) && chdir(folder) == 0 ? 0 : -1;
}

int scratch_leave(void **state) {
    int status = chdir(MUSTER_SOURCE_FOLDER);
    remove_tree(*state);
    while (kept) {
        kept_block *entry = kept;
        kept = entry->next;
        free(entry->block);
        free(entry);
    }
    return status;
}

const char *write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wb");
    REQUIRE(stream);
    size_t written = fwrite(bytes, 1, size, stream);
    REQUIRE(fclose(stream) == 0 && written == size);
    return path;
}

const char *write_file(const char *path, const char *text) {
    return write_bytes(path, text, strlen(text));
}

const char *write_json(const char *path, const char *text) {
    char *json = format_text("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
    return write_file(path, json);
}

char *read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    REQUIRE(stream && fseek(stream, 0, SEEK_END) == 0);
    long size = ftell(stream);
    REQUIRE(size >= 0 && fseek(stream, 0, SEEK_SET) == 0);
    char *text = keep_until_teardown(calloc((size_t)size + 1, 1));
    size_t read = fread(text, 1, (size_t)size, stream);
    REQUIRE(fclose(stream) == 0 && read == (size_t)size);
    return text;
}

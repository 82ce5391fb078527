// After its mark, a saved game is one Zstandard frame with a checksum. That holds the notes and the scenario,
// each as JSON and a zero byte, and then the world.
#include "files/user/saved_game.h"

#include "files/output/output.h"
#include "files/scenario/scenario_writer.h"
#include "platform/cause.h"
#include "platform/disk.h"
#include "platform/memory_stream.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define MARK_SIZE (sizeof SAVED_GAME_MARK - 1)

enum { MOST_MEBIBYTES = 2047, QUICKEST_LEVEL = 1 };

// Only a regular file, since a look at a pipe would use up its first bytes.
static FILE *open_past_mark(const char *path, size_t *left) {
    disk_facts file = disk_look(path);
    char mark[MARK_SIZE];
    FILE *stream = file.kind == DISK_FILE ? disk_open_to_read(path) : NULL;
    if (!stream) return NULL;
    if (fread(mark, 1, MARK_SIZE, stream) == MARK_SIZE && memcmp(mark, SAVED_GAME_MARK, MARK_SIZE) == 0) {
        *left = (size_t)file.size - MARK_SIZE;
        return stream;
    }
    (void)fclose(stream); // nothing was written
    errno = 0;
    return NULL;
}

bool saved_game_is_at(const char *path) {
    size_t size;
    FILE *stream = open_past_mark(path, &size);
    if (stream) (void)fclose(stream);
    return stream != NULL;
}

static bool unpack(saved_game *saved, const void *packed, size_t packed_size, size_t *size, problem *error) {
    unsigned long long stated = ZSTD_getFrameContentSize(packed, packed_size);
    if (stated > (unsigned long long)MOST_MEBIBYTES << 20) return FAIL(error, "is cut short or damaged");
    saved->content = malloc(stated + 1);
    if (!saved->content) return FAIL_NO_MEMORY(error);
    *size = ZSTD_decompress(saved->content, stated, packed, packed_size);
    return !ZSTD_isError(*size) || FAIL(error, "is cut short or damaged (%s)", ZSTD_getErrorName(*size));
}

static bool read_content(saved_game *saved, const char *path, size_t *size, problem *error) {
    size_t packed_size = 0;
    errno = 0;
    FILE *stream = open_past_mark(path, &packed_size);
    if (!stream)
        return errno ? FAIL(error, "cannot be opened: %s", cause_words(errno))
                     : FAIL(error, "is no saved game");
    bool fits = packed_size <= (size_t)MOST_MEBIBYTES << 20;
    void *packed = fits ? malloc(packed_size + 1) : NULL;
    if (packed) packed_size = fread(packed, 1, packed_size, stream);
    bool read = !fits            ? FAIL(error, "is larger than the limit of %d MiB", MOST_MEBIBYTES)
                : !packed        ? FAIL_NO_MEMORY(error)
                : ferror(stream) ? FAIL(error, "cannot be read: %s", cause_words(errno))
                                 : unpack(saved, packed, packed_size, size, error);
    free(packed);
    (void)fclose(stream);
    return read;
}

bool saved_game_open(saved_game *saved, const char *path, problem *error) {
    *saved = (saved_game){0};
    size_t size = 0;
    if (!read_content(saved, path, &size, error)) return FAIL(error, "%s: %s", path, error->text);
    const char *end = saved->content + size, *notes_end = memchr(saved->content, 0, size);
    const char *plan_end = notes_end ? memchr(notes_end + 1, 0, (size_t)(end - notes_end - 1)) : NULL;
    if (!plan_end) return FAIL(error, "%s: is damaged: a part is missing", path);
    saved->world = plan_end + 1;
    saved->world_size = (size_t)(end - plan_end - 1);
    const char *source = path;
    if (!document_open_text(&saved->notes, saved->content, path, NULL, error) ||
        !document_check_version(&saved->notes.root) ||
        !json_text(MEMBER(&saved->notes.root, "source"), &source))
        return false;
    saved->plan = scenario_load_text(notes_end + 1, source, error);
    return saved->plan || FAIL(error, "%s: its copy of %s", path, error->text);
}

void saved_game_close(saved_game *saved) {
    scenario_free(saved->plan);
    document_close(&saved->notes);
    free(saved->content);
    *saved = (saved_game){0};
}

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

static bool pack(const char *path, const char *content, size_t size, problem *error) {
    if (size > (size_t)MOST_MEBIBYTES << 20)
        return FAIL(error, "it would pass the limit of %d MiB", MOST_MEBIBYTES);
    size_t room = ZSTD_compressBound(size), packed_size = (size_t)-1;
    char *packed = malloc(MARK_SIZE + room);
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    if (packed && packer) {
        memcpy(packed, SAVED_GAME_MARK, MARK_SIZE);
        ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, QUICKEST_LEVEL);
        ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
        packed_size = ZSTD_compress2(packer, packed + MARK_SIZE, room, content, size);
    }
    bool written = ZSTD_isError(packed_size) ? FAIL_NO_MEMORY(error)
                                             : output_write_all(path, packed, MARK_SIZE + packed_size, error);
    ZSTD_freeCCtx(packer);
    free(packed);
    return written;
}

bool saved_game_write(const char *path, const scenario *plan, const muster_world *world,
                      notes_writer *write_notes, const void *context, problem *error) {
    memory_stream content;
    if (!memory_stream_open(&content)) return FAIL_NO_MEMORY(error);
    FILE *stream = content.stream;
    // The game may be resumed from another working folder.
    char *source = disk_full_path(plan->path);
    json_writer out = {.stream = stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", DOCUMENT_VERSION);
    json_put_text(&out, "source", source ? source : plan->path);
    free(source);
    write_notes(context, &out);
    json_end(&out);
    bool whole = write_to_stream(stream, "", 1) && scenario_write_alone(stream, plan) &&
                 write_to_stream(stream, "", 1) &&
                 muster_save(world, (muster_writer){write_to_stream, stream}, NULL) == MUSTER_OK;
    whole &= memory_stream_close(&content);
    bool written = whole ? pack(path, content.bytes, content.size, error) : FAIL_NO_MEMORY(error);
    free(content.bytes);
    return written;
}

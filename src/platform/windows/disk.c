// Files and folders on Windows.
#include "platform/disk.h"

#include "platform/clock.h"
#include "platform/paths.h"
#include "platform/substrings.h"
#include "platform/windows/failure.h"
#include "platform/windows/handles.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <xxhash.h>

#define TICKS_A_SECOND 10000000
#define SECONDS_FROM_1601_TO_1970 11644473600

enum { MOST_WAIT_MS = 2000, PAUSE_MS = 10 };

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool is_folder(const file_record *file) {
    return file->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
}

static bool is_device(const char *path) {
    wchar_t *wide = wide_from_path(path);
    bool is_one = wide && wide_is_device(wide);
    free(wide);
    return is_one;
}

disk_facts disk_look(const char *path) {
    file_record file;
    if (is_device(path)) return (disk_facts){.kind = DISK_OTHER};
    if (!path_describe(path, &file)) return (disk_facts){0};
    uint64_t size = joined(file.nFileSizeHigh, file.nFileSizeLow);
    uint64_t ticks = joined(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime);
    const uint64_t parts[] = {joined(file.nFileIndexHigh, file.nFileIndexLow), size, ticks};
    return (disk_facts){is_folder(&file) ? DISK_FOLDER : DISK_FILE, size,
                        (int64_t)(ticks / TICKS_A_SECOND) - SECONDS_FROM_1601_TO_1970,
                        XXH3_64bits(parts, sizeof parts)};
}

bool disk_has(const char *path) {
    return disk_look(path).kind != DISK_NOTHING;
}

bool path_is_same_file(const char *a, const char *b) {
    file_record first, second;
    return path_describe(a, &first) && path_describe(b, &second) && !is_folder(&first) &&
           records_are_of_one_file(&first, &second);
}

static wchar_t *final_path(HANDLE file) {
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = size ? calloc(size + 1, sizeof *wide) : NULL;
    if (wide) GetFinalPathNameByHandleW(file, wide, size + 1, 0);
    return wide;
}

char *disk_full_path(const char *path) {
    HANDLE file = handle_open(path, 0);
    if (!file) return NULL;
    wchar_t *wide = final_path(file);
    CloseHandle(file);
    if (!wide) wide = wide_from_path(path); // some RAM disks and virtual drives cannot tell
    char *full = wide ? wide_to_path(wide) : NULL;
    free(wide);
    return full;
}

FILE *disk_open_to_read(const char *path) {
    HANDLE file = handle_open(path, GENERIC_READ);
    if (!file) return NULL;
    file_record record;
    FILE *stream = NULL;
    if (handle_describe(file, &record) && is_folder(&record))
        errno = EISDIR;
    else
        stream = handle_stream(file, "rb");
    CloseHandle(file);
    return stream;
}

bool disk_remove(const char *path) {
    wchar_t *wide = wide_from_path(path);
    bool is_removed = wide && succeeds(DeleteFileW(wide));
    free(wide);
    return is_removed;
}

// Windows calls it a denial of access when the file to be replaced is open.
static bool is_held(DWORD error, const wchar_t *target) {
    if (error != ERROR_ACCESS_DENIED) return error == ERROR_SHARING_VIOLATION;
    DWORD attributes = GetFileAttributesW(target); // all set if there is no such file
    return !(attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY));
}

// Virus scanners, indexers and editors open a file for a moment, and then it cannot be moved or replaced.
static bool move_patiently(const wchar_t *from, const wchar_t *to) {
    double deadline = clock_milliseconds(CLOCK_KIND_WALL) + MOST_WAIT_MS;
    while (!MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) {
        DWORD error = GetLastError();
        if (!is_held(error, to)) return fail_with(error);
        if (clock_milliseconds(CLOCK_KIND_WALL) > deadline) return fail_with(ERROR_SHARING_VIOLATION);
        clock_sleep(PAUSE_MS);
    }
    return true;
}

bool disk_move(const char *from, const char *to) {
    wchar_t *source = wide_from_path(from), *target = source ? wide_from_path(to) : NULL;
    bool is_moved = target && move_patiently(source, target);
    free(target);
    free(source);
    return is_moved;
}

static bool make_folder(const char *path) {
    wchar_t *wide = wide_from_path(path);
    bool is_made = wide && (succeeds(CreateDirectoryW(wide, NULL)) || errno == EEXIST);
    free(wide);
    return is_made;
}

// From the last folder upward, since a drive or a server at the start is no folder that could be made.
bool disk_make_folders(const char *path) {
    size_t length = (size_t)(path_file_name(path) - path);
    char *folder = strndup(path, length);
    if (!folder) return false;
    bool is_made = length == 0 || disk_has(folder);
    if (!is_made) {
        folder[length - 1] = '\0';
        bool has_parent = disk_make_folders(folder);
        folder[length - 1] = path[length - 1];
        is_made = has_parent && make_folder(folder);
    }
    free(folder);
    return is_made;
}

static bool add_name(disk_listing *listing, const WIN32_FIND_DATAW *entry) {
    if (entry->cFileName[0] == L'.' || entry->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) return true;
    if ((listing->count & (listing->count - 1)) == 0) { // the room doubles at each power of two
        char **names = realloc(listing->names, (2 * (size_t)listing->count + 1) * sizeof *names);
        if (!names) return false;
        listing->names = names;
    }
    char *name = wide_to_text(entry->cFileName);
    if (name) listing->names[listing->count++] = name;
    return name != NULL;
}

static bool add_names(disk_listing *listing, const wchar_t *pattern) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) // an empty drive has not even "."
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with(GetLastError());
    bool is_whole;
    while ((is_whole = add_name(listing, &entry)) && FindNextFileW(search, &entry)) continue;
    is_whole = is_whole && succeeds(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return is_whole;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool disk_list(disk_listing *listing, const char *folder) {
    *listing = (disk_listing){0};
    file_record record;
    if (!path_describe(folder, &record)) return false;
    if (!is_folder(&record)) return fail_with(ERROR_DIRECTORY);
    char *everything = path_join(folder, "*");
    wchar_t *pattern = everything ? wide_from_path(everything) : NULL;
    bool is_whole = pattern && add_names(listing, pattern);
    free(pattern);
    free(everything);
    if (!is_whole) disk_listing_free(listing);
    if (listing->count) qsort(listing->names, listing->count, sizeof *listing->names, by_bytes);
    return is_whole;
}

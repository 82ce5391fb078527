// Replacing a file on Windows: a temporary one in its folder, and a move.
#include "platform/replacement.h"

#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/temporary_name.h"
#include "platform/windows/failure.h"
#include "platform/windows/handles.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct replacement {
    char *target, *temporary;
    HANDLE file;
};

// A writer on another machine, whose id means nothing here, holds its file open, and so it stays.
static void remove_if_abandoned(const char *target, const wchar_t *wide_name) {
    char *name = wide_to_text(wide_name);
    char *path = name && temporary_name_is_abandoned(name) ? path_beside(target, name) : NULL;
    if (path) (void)disk_remove(path);
    free(path);
    free(name);
}

static void sweep(const char *target) {
    char *ours = path_beside(target, TEMPORARY_PREFIX "*");
    wchar_t *pattern = ours ? wide_from_path(ours) : NULL;
    WIN32_FIND_DATAW entry;
    HANDLE search = pattern ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    free(pattern);
    free(ours);
    if (search == INVALID_HANDLE_VALUE) return;
    do remove_if_abandoned(target, entry.cFileName);
    while (FindNextFileW(search, &entry));
    FindClose(search);
}

// It takes over `target`, which may be NULL.
static FILE *open_temporary(char *target, replacement **pending) {
    replacement *made = *pending = target ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        free(target);
        return NULL;
    }
    made->target = target;
    sweep(target);
    made->file = handle_make_temporary(target, FILE_ATTRIBUTE_NORMAL, &made->temporary);
    return made->file ? handle_stream(made->file, "wb") : NULL;
}

// Standard output or error if the file is that. The shell holds it open, so it could not be replaced.
static HANDLE own_handle(const file_record *file) {
    const HANDLE handles[] = {GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)};
    for (size_t i = 0; i < ARRAYSIZE(handles); i++) {
        file_record own;
        if (handle_describe(handles[i], &own) && records_are_of_one_file(&own, file)) return handles[i];
    }
    return NULL;
}

static FILE *open_device(const char *path) {
    HANDLE device = handle_open(path, GENERIC_WRITE);
    if (!device) return NULL;
    FILE *stream = handle_stream(device, "wb");
    CloseHandle(device);
    return stream;
}

static FILE *open_stream(const char *path, replacement **pending) {
    if (strcmp(path, "-") == 0) return handle_stream(GetStdHandle(STD_OUTPUT_HANDLE), "wb");
    if (disk_look(path).kind == DISK_OTHER) return open_device(path);
    file_record old;
    if (!path_describe(path, &old))
        return errno == ENOENT && *path_file_name(path) ? open_temporary(strdup(path), pending) : NULL;
    HANDLE own = own_handle(&old);
    if (own) return handle_stream(own, "wb");
    if (old.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) {
        errno = old.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
        return NULL;
    }
    return open_temporary(disk_full_path(path), pending);
}

FILE *replacement_begin(const char *path, replacement **pending) {
    *pending = NULL;
    FILE *stream = open_stream(path, pending);
    if (stream) return stream;
    replacement_discard(*pending);
    *pending = NULL;
    return NULL;
}

// NTFS journals the move but not the bytes, so after a power cut an unflushed file would be all zeros.
static bool move_into_place(replacement *pending) {
    if (!succeeds(FlushFileBuffers(pending->file))) return false;
    CloseHandle(pending->file);
    pending->file = NULL;
    if (!disk_move(pending->temporary, pending->target)) return false;
    free(pending->temporary);
    pending->temporary = NULL;
    return true;
}

bool replacement_commit(replacement *pending) {
    bool is_done = !pending || move_into_place(pending);
    replacement_discard(pending);
    return is_done;
}

void replacement_discard(replacement *pending) {
    if (!pending) return;
    int cause = errno; // of the failure that led here
    if (pending->file) CloseHandle(pending->file);
    if (pending->temporary) (void)disk_remove(pending->temporary);
    free(pending->temporary);
    free(pending->target);
    free(pending);
    errno = cause;
}

// A file that exists, or else the folder and the name that it will have.
typedef struct destination {
    file_record found;
    wchar_t name[MAX_PATH];
} destination;

static bool find_destination(const char *path, destination *place) {
    place->name[0] = L'\0';
    if (strcmp(path, "-") == 0) return handle_describe(GetStdHandle(STD_OUTPUT_HANDLE), &place->found);
    if (path_describe(path, &place->found)) return true;
    char *folder = path_beside(path, ".");
    wchar_t *full = wide_from_path(path); // which drops the dots and spaces at the end of a name
    const wchar_t *name = full && !wide_is_device(full) ? wcsrchr(full, L'\\') : NULL;
    bool is_found = folder && name && path_describe(folder, &place->found);
    if (is_found) lstrcpynW(place->name, name, MAX_PATH);
    free(full);
    free(folder);
    return is_found;
}

bool replacement_paths_collide(const char *a, const char *b) {
    if (strcmp(a, b) == 0) return _stricmp(a, "NUL") != 0;
    destination first, second;
    return find_destination(a, &first) && find_destination(b, &second) &&
           records_are_of_one_file(&first.found, &second.found) &&
           CompareStringOrdinal(first.name, -1, second.name, -1, TRUE) == CSTR_EQUAL;
}

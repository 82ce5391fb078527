// Files and folders. A call that fails gives false or NULL, and leaves the cause in errno, as stdio does.
#ifndef PLATFORM_DISK_H
#define PLATFORM_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum disk_kind { DISK_NOTHING, DISK_FILE, DISK_FOLDER, DISK_OTHER } disk_kind;

typedef struct disk_facts {
    disk_kind kind;  // DISK_OTHER is a device or a pipe
    uint64_t size;   // bytes
    int64_t written; // seconds since 1970
    uint64_t stamp;  // differs whenever it is written or replaced
} disk_facts;

// Links are followed. All zero if nothing is there, or it cannot be reached.
disk_facts disk_look(const char *path);
bool disk_has(const char *path);

// The absolute path of something that exists, with no link or ".." in it, and with forward slashes on every
// system. The caller frees it.
char *disk_full_path(const char *path);

// For bytes. To write, see replacement.h.
FILE *disk_open_to_read(const char *path);

bool disk_remove(const char *path);
bool disk_move(const char *from, const char *to); // over a file that is there

// Makes each folder that the path names before a slash.
bool disk_make_folders(const char *path);

typedef struct disk_listing {
    char **names; // in the order of their bytes, and without those that are hidden or begin with a dot
    uint32_t count;
} disk_listing;

// On failure the listing is empty.
bool disk_list(disk_listing *listing, const char *folder);
void disk_listing_free(disk_listing *listing);

#endif

// Files and folders on POSIX.
#include "platform/disk.h"

#include "platform/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

disk_facts disk_look(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return (disk_facts){0};
    const int64_t parts[] = {(int64_t)file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
    disk_kind kind = S_ISREG(file.st_mode) ? DISK_FILE : S_ISDIR(file.st_mode) ? DISK_FOLDER : DISK_OTHER;
    return (disk_facts){kind, (uint64_t)file.st_size, file.st_mtim.tv_sec, XXH3_64bits(parts, sizeof parts)};
}

bool disk_has(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *disk_full_path(const char *path) {
    return realpath(path, NULL);
}

FILE *disk_open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool disk_remove(const char *path) {
    return unlink(path) == 0;
}

bool disk_move(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool disk_make_folders(const char *path) {
    char *part = strdup(path);
    bool made = part != NULL;
    for (char *slash = part; made && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = mkdir(part, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    free(part);
    return made;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool disk_list(disk_listing *listing, const char *folder) {
    *listing = (disk_listing){0};
    struct dirent **entries;
    int count = scandir(folder, &entries, is_shown, by_bytes);
    if (count < 0) return false;
    disk_listing made = {calloc((size_t)count + 1, sizeof *made.names), 0};
    for (int i = 0; i < count; i++) {
        char *name = made.names ? strdup(entries[i]->d_name) : NULL;
        if (name) made.names[made.count++] = name;
        free(entries[i]);
    }
    free(entries);
    bool is_whole = made.names && made.count == (uint32_t)count;
    if (is_whole)
        *listing = made;
    else
        disk_listing_free(&made);
    return is_whole;
}

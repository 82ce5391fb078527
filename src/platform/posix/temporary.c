// Where Linux allows it, a temporary file has no name until it is whole, so a killed run leaves nothing.
// Elsewhere, and for the moment before the rename, it is named for its process and locked.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for O_TMPFILE
#include "platform/posix/temporary.h"

#include "platform/paths.h"
#include "platform/temporary_name.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct short_name {
    char text[64];
} short_name;

static short_name link_to(int descriptor) {
    short_name link;
    (void)snprintf(link.text, sizeof link.text, "/proc/self/fd/%d", descriptor);
    return link;
}

// -1 if the system or the file system cannot do it, or could not name the file later.
static int open_unnamed(const char *target) {
    int descriptor = -1;
#ifdef O_TMPFILE
    char *folder = path_beside(target, ".");
    if (folder) descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    free(folder);
#endif
    if (descriptor < 0 || access(link_to(descriptor).text, F_OK) == 0) return descriptor;
    close(descriptor);
    return -1;
}

static bool take_name(temporary_file *file, const char *path) {
    if (file->descriptor >= 0)
        return linkat(AT_FDCWD, link_to(file->descriptor).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor >= 0;
}

static bool take_free_name(temporary_file *file, const char *target) {
    for (uint32_t attempt = 0; attempt < TEMPORARY_MOST_ATTEMPTS; attempt++) {
        char *path = temporary_path(target, attempt);
        if (path && take_name(file, path)) {
            file->path = path;
            return true;
        }
        free(path);
        if (errno != EEXIST) break;
    }
    return false;
}

bool temporary_open(temporary_file *file, const char *target) {
    *file = (temporary_file){.descriptor = open_unnamed(target)};
    if (file->descriptor < 0 && !take_free_name(file, target)) return false;
    (void)flock(file->descriptor, LOCK_EX | LOCK_NB); // where there are no locks, nothing is swept either
    return true;
}

bool temporary_move(temporary_file *file, const char *target) {
    if ((!file->path && !take_free_name(file, target)) || rename(file->path, target) != 0) return false;
    free(file->path);
    file->path = NULL;
    return true;
}

void temporary_close(temporary_file *file) {
    if (file->path) unlink(file->path);
    if (file->descriptor >= 0) close(file->descriptor);
    free(file->path);
    *file = (temporary_file){.descriptor = -1};
}

// The lock speaks for a writer on another machine or in a container, whose id means nothing here.
static void remove_if_abandoned(int folder, const char *name) {
    struct stat file;
    if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(file.st_mode) ||
        file.st_uid != geteuid())
        return;
    int descriptor = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlinkat(folder, name, 0);
    close(descriptor);
}

void temporary_sweep(const char *target) {
    char *path = path_beside(target, ".");
    DIR *folder = path ? opendir(path) : NULL;
    free(path);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (temporary_name_is_abandoned(entry->d_name)) remove_if_abandoned(dirfd(folder), entry->d_name);
    closedir(folder);
}

// Replacing a file on POSIX: a temporary one in its folder, and a rename.
#include "platform/replacement.h"

#include "platform/paths.h"
#include "platform/posix/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

struct replacement {
    char *target;
    temporary_file temporary;
};

// Unlike realpath, this also follows a link to a file that does not exist yet.
static char *follow_links(const char *path) {
    char *current = strdup(path);
    for (int i = 0; current && i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0) return current;
        link[length] = '\0';
        char *next = path_beside(current, link);
        free(current);
        current = next;
    }
    errno = current ? ELOOP : ENOMEM;
    free(current);
    return NULL;
}

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Standard output or error if the file is that, or -1. Replacing a file that the shell opened for us would
// lose whatever else goes there.
static int own_descriptor(const struct stat *file) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat own;
        if (fstat(descriptor, &own) == 0 && is_same(&own, file)) return descriptor;
    }
    return -1;
}

// The stream gets a descriptor of its own, since a file with no name would go when that is closed.
static int open_temporary(const char *path, replacement **pending) {
    replacement *made = *pending = malloc(sizeof *made);
    if (!made) return -1;
    *made = (replacement){follow_links(path), {.descriptor = -1}};
    if (!made->target) return -1;
    temporary_sweep(made->target);
    if (!temporary_open(&made->temporary, made->target)) return -1;
    return fcntl(made->temporary.descriptor, F_DUPFD_CLOEXEC, 0);
}

static int open_descriptor(const char *path, replacement **pending) {
    if (strcmp(path, "-") == 0) return dup(STDOUT_FILENO);
    struct stat old;
    if (stat(path, &old) != 0) return errno == ENOENT && *path ? open_temporary(path, pending) : -1;
    int own = own_descriptor(&old);
    if (own >= 0) return dup(own);
    if (!S_ISREG(old.st_mode) || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0) {
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    if (access(path, W_OK) != 0) return -1; // a rename would get past a read-only file
    int descriptor = open_temporary(path, pending);
    if (descriptor >= 0) (void)fchmod(descriptor, old.st_mode & 0777); // some file systems have no modes
    return descriptor;
}

FILE *replacement_begin(const char *path, replacement **pending) {
    *pending = NULL;
    int descriptor = open_descriptor(path, pending);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (stream) return stream;
    if (descriptor >= 0) close(descriptor);
    replacement_discard(*pending);
    *pending = NULL;
    return NULL;
}

bool replacement_commit(replacement *pending) {
    bool is_done = !pending || temporary_move(&pending->temporary, pending->target);
    replacement_discard(pending);
    return is_done;
}

void replacement_discard(replacement *pending) {
    if (!pending) return;
    int cause = errno; // of the failure that led here
    temporary_close(&pending->temporary);
    free(pending->target);
    free(pending);
    errno = cause;
}

// A file that exists, or else the folder and the name that it will have.
typedef struct destination {
    struct stat found;
    char name[NAME_MAX + 1];
} destination;

static bool find_destination(const char *path, destination *place) {
    place->name[0] = '\0';
    if (strcmp(path, "-") == 0) return fstat(STDOUT_FILENO, &place->found) == 0;
    if (stat(path, &place->found) == 0) return true;
    char *target = follow_links(path), *folder = target ? path_beside(target, ".") : NULL;
    bool is_found = folder && stat(folder, &place->found) == 0;
    if (is_found) (void)snprintf(place->name, sizeof place->name, "%s", path_file_name(target));
    free(folder);
    free(target);
    return is_found;
}

bool replacement_paths_collide(const char *a, const char *b) {
    if (strcmp(a, b) == 0) return strcmp(a, "/dev/null") != 0;
    destination first, second;
    return find_destination(a, &first) && find_destination(b, &second) &&
           is_same(&first.found, &second.found) && strcmp(first.name, second.name) == 0 &&
           !S_ISCHR(first.found.st_mode);
}

// Writing a file through a temporary one beside it, and a rename.
#include "files/output/output.h"

#include "platform/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_NAME_ATTEMPTS = 1000 };

static bool fail_to_write(const char *path, problem *error) {
    const char *name = strcmp(path, "-") == 0 ? "standard output" : path;
    return FAIL(error, "%s: cannot be written: %s", name, strerror(errno ? errno : EIO));
}

// Unlike realpath, this also follows a link to a file that does not exist yet. NULL with errno on failure.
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

// Standard output or error if the file is that, or -1. Replacing a file that the shell opened for us would
// lose whatever else goes there.
static int own_descriptor(const struct stat *file) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat own;
        if (fstat(descriptor, &own) == 0 && own.st_dev == file->st_dev && own.st_ino == file->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

static int open_temporary(output_file *output) {
    output->target = follow_links(output->path);
    if (!output->target) return -1;
    for (int attempt = 0; attempt < MOST_NAME_ATTEMPTS; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".muster-%ld-%d.tmp", (long)getpid(), attempt);
        char *path = path_beside(output->target, name);
        if (!path) return -1;
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            output->temporary = path;
            return descriptor;
        }
        free(path);
        if (errno != EEXIST) break;
    }
    return -1;
}

// -1 with errno on failure.
static int open_descriptor(output_file *output) {
    const char *path = output->path;
    if (strcmp(path, "-") == 0) return dup(STDOUT_FILENO);
    struct stat old;
    if (stat(path, &old) != 0) return errno == ENOENT && *path ? open_temporary(output) : -1;
    int own = own_descriptor(&old);
    if (own >= 0) return dup(own);
    if (!S_ISREG(old.st_mode) || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0) {
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    if (access(path, W_OK) != 0) return -1; // a rename would get past a read-only file
    int descriptor = open_temporary(output);
    if (descriptor >= 0) (void)fchmod(descriptor, old.st_mode & 0777); // some file systems have no modes
    return descriptor;
}

bool output_open(output_file *output, const char *path, problem *error) {
    *output = (output_file){.path = strdup(path)};
    int descriptor = output->path ? open_descriptor(output) : -1;
    if (descriptor >= 0) output->stream = fdopen(descriptor, "wb");
    if (output->stream) return true;
    fail_to_write(path, error);
    if (descriptor >= 0) close(descriptor);
    output_discard(output);
    return false;
}

bool output_write(output_file *output, const void *bytes, size_t size, problem *error) {
    return fwrite(bytes, 1, size, output->stream) == size || fail_to_write(output->path, error);
}

bool output_finish(output_file *output, problem *error) {
    if (!output->stream) return true;
    bool written = fflush(output->stream) == 0 && !ferror(output->stream);
    if (!written) fail_to_write(output->path, error);
    if (fclose(output->stream) != 0 && written) written = fail_to_write(output->path, error);
    output->stream = NULL;
    if (!written) output_discard(output); // so that a later commit cannot put half a file in place
    return written;
}

bool output_commit(output_file *output, problem *error) {
    bool done = output_finish(output, error);
    if (done && output->temporary) {
        done = rename(output->temporary, output->target) == 0 || fail_to_write(output->path, error);
        if (done) {
            free(output->temporary);
            output->temporary = NULL;
        }
    }
    output_discard(output);
    return done;
}

void output_discard(output_file *output) {
    if (output->stream) (void)fclose(output->stream);
    if (output->temporary) unlink(output->temporary);
    free(output->temporary);
    free(output->target);
    free(output->path);
    *output = (output_file){0};
}

bool output_write_all(const char *path, const void *bytes, size_t size, problem *error) {
    output_file output;
    if (!output_open(&output, path, error)) return false;
    if (output_write(&output, bytes, size, error)) return output_commit(&output, error);
    output_discard(&output);
    return false;
}

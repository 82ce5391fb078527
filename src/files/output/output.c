// The platform's replacement of a file, with its failures put into words.
#include "files/output/output.h"

#include "platform/cause.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail_to_write(const char *path, problem *error) {
    const char *name = strcmp(path, "-") == 0 ? "standard output" : path;
    return FAIL(error, "%s: cannot be written: %s", name, cause_words(errno ? errno : EIO));
}

bool output_open(output_file *output, const char *path, problem *error) {
    *output = (output_file){.path = strdup(path)};
    if (output->path) output->stream = replacement_begin(path, &output->pending);
    if (output->stream) return true;
    fail_to_write(path, error);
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
    if (done) {
        done = replacement_commit(output->pending) || fail_to_write(output->path, error);
        output->pending = NULL;
    }
    output_discard(output);
    return done;
}

void output_discard(output_file *output) {
    if (output->stream) (void)fclose(output->stream);
    replacement_discard(output->pending);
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

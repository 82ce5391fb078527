// Writing a file so that it appears whole or not at all. A call that fails leaves the cause in errno.
#ifndef PLATFORM_REPLACEMENT_H
#define PLATFORM_REPLACEMENT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct replacement replacement;

// Gives the stream for the new content, which the caller closes before the commit. A symbolic link is
// followed. "-" (standard output), devices and pipes are written directly, and then `pending` is NULL.
// It also removes the temporary files that killed runs have left in that folder.
FILE *replacement_begin(const char *path, replacement **pending);

// Each releases `pending`, which may be NULL.
bool replacement_commit(replacement *pending);
void replacement_discard(replacement *pending);

// Whether what is written to the two paths would end up in one place, which need not exist yet.
// Nothing is lost on a terminal or the null device, so two names for one of those do not collide.
bool replacement_paths_collide(const char *a, const char *b);

#endif

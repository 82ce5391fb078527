// What listing a folder has in common on every system.
#include "platform/disk.h"

#include <stdlib.h>

void disk_listing_free(disk_listing *listing) {
    for (uint32_t i = 0; i < listing->count; i++) free(listing->names[i]);
    free(listing->names);
    *listing = (disk_listing){0};
}

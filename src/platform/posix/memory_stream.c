// A stream into memory on POSIX.
#include "platform/memory_stream.h"

#include <stdlib.h>

bool memory_stream_open(memory_stream *memory) {
    *memory = (memory_stream){0};
    memory->stream = open_memstream(&memory->bytes, &memory->size);
    return memory->stream != NULL;
}

bool memory_stream_close(memory_stream *memory) {
    bool is_whole = !ferror(memory->stream);
    is_whole &= fclose(memory->stream) == 0;
    memory->stream = NULL;
    if (is_whole && memory->bytes) return true;
    free(memory->bytes);
    *memory = (memory_stream){0};
    return false;
}

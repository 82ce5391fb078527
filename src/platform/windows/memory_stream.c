// The C library of Windows has streams only on files, so this one is on a scratch file.
#include "platform/memory_stream.h"

#include "platform/windows/handles.h"

#include <stdint.h>
#include <stdlib.h>

bool memory_stream_open(memory_stream *memory) {
    *memory = (memory_stream){.stream = stream_open_scratch()};
    return memory->stream != NULL;
}

static bool read_back(memory_stream *memory) {
    FILE *stream = memory->stream;
    int64_t size = fflush(stream) == 0 && !ferror(stream) ? _ftelli64(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0) return false;
    memory->size = (size_t)size;
    memory->bytes = calloc(memory->size + 1, 1);
    return memory->bytes && fread(memory->bytes, 1, memory->size, stream) == memory->size;
}

bool memory_stream_close(memory_stream *memory) {
    bool is_whole = read_back(memory);
    (void)fclose(memory->stream); // all of it has been read
    memory->stream = NULL;
    if (is_whole) return true;
    free(memory->bytes);
    *memory = (memory_stream){0};
    return false;
}

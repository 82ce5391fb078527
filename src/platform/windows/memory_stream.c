// The C library of Windows has streams only on files. A file that is marked as temporary stays in memory
// while there is room, and goes when it is closed.
#include "platform/memory_stream.h"

#include "platform/windows/handles.h"
#include "platform/windows/wide.h"

#include <stdint.h>
#include <stdlib.h>

static HANDLE open_scratch(void) {
    wchar_t wide[MAX_PATH + 1];
    DWORD length = GetTempPathW(ARRAYSIZE(wide), wide);
    char *folder = length > 0 && length < ARRAYSIZE(wide) ? wide_to_path(wide) : NULL, *path = NULL;
    HANDLE file =
        folder ? handle_make_temporary(folder, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, &path)
               : NULL;
    free(path);
    free(folder);
    return file;
}

bool memory_stream_open(memory_stream *memory) {
    *memory = (memory_stream){0};
    HANDLE file = open_scratch();
    if (!file) return false;
    memory->stream = handle_stream(file, "w+b");
    CloseHandle(file);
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

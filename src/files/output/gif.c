// Writing a GIF with cgif. A frame holds only the pixels that changed, with a palette chosen for just those.
#include "files/output/gif.h"

#include "files/output/palette.h"
#include "platform/cause.h"

#include <cgif.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { UNSEEN_CHANGE = 4 }; // in any channel. Fading trails would otherwise be written on every frame

struct gif_writer {
    CGIF *file;
    FILE *stream;
    int write_error;
    size_t pixel_count;
    bool has_frame;
    uint32_t *shown; // each pixel as it was when it was last written
    uint8_t *indices;
    palette colours;
};

static int write_bytes(void *context, const uint8_t *bytes, size_t count) {
    gif_writer *gif = context;
    if (fwrite(bytes, 1, count, gif->stream) == count) return 0;
    gif->write_error = errno ? errno : EIO;
    return -1;
}

static bool fail(const gif_writer *gif, problem *error) {
    return gif && gif->write_error ? FAIL(error, "cannot be written: %s", cause_words(gif->write_error))
                                   : FAIL_NO_MEMORY(error);
}

static void release(gif_writer *gif) {
    if (!gif) return;
    free(gif->shown);
    free(gif->indices);
    free(gif);
}

gif_writer *gif_begin(FILE *stream, int width, int height, problem *error) {
    if (width < 1 || height < 1 || width > UINT16_MAX || height > UINT16_MAX) {
        problem_set(error, "a GIF cannot be %d x %d", width, height);
        return NULL;
    }
    gif_writer *gif = calloc(1, sizeof *gif);
    if (gif) {
        gif->stream = stream;
        gif->pixel_count = (size_t)width * (size_t)height;
        gif->shown = calloc(gif->pixel_count, sizeof *gif->shown);
        gif->indices = malloc(gif->pixel_count);
        CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                              .width = (uint16_t)width,
                              .height = (uint16_t)height,
                              .pWriteFn = write_bytes,
                              .pContext = gif};
        if (gif->shown && gif->indices) gif->file = cgif_newgif(&config);
        if (gif->file) return gif;
    }
    fail(gif, error);
    release(gif);
    return NULL;
}

static bool looks_different(uint32_t a, uint32_t b) {
    for (int shift = 0; a != b && shift < 24; shift += 8) {
        if (abs((int)(a >> shift & UINT8_MAX) - (int)(b >> shift & UINT8_MAX)) > UNSEEN_CHANGE) return true;
    }
    return false;
}

bool gif_add_frame(gif_writer *gif, const uint32_t *pixels, uint16_t hundredths, problem *error) {
    for (size_t i = 0; i < gif->pixel_count; i++) {
        gif->indices[i] = !gif->has_frame || looks_different(pixels[i], gif->shown[i]);
        if (!gif->indices[i]) continue;
        gif->shown[i] = pixels[i];
        palette_count(&gif->colours, pixels[i]);
    }
    uint8_t table[3 * (PALETTE_MOST_COLOURS + 1)] = {0};
    uint8_t unchanged = (uint8_t)palette_choose(&gif->colours, table); // the entry after the last colour
    for (size_t i = 0; i < gif->pixel_count; i++)
        gif->indices[i] = gif->indices[i] ? palette_index(&gif->colours, pixels[i]) : unchanged;
    CGIF_FrameConfig frame = {.pLocalPalette = table,
                              .pImageData = gif->indices,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE |
                                           (gif->has_frame ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0),
                              .delay = hundredths,
                              .numLocalPaletteEntries = (uint16_t)(unchanged + 1),
                              .transIndex = unchanged};
    gif->has_frame = true;
    return cgif_addframe(gif->file, &frame) == CGIF_OK || fail(gif, error);
}

bool gif_end(gif_writer *gif, problem *error) {
    if (!gif) return true;
    bool closed = cgif_close(gif->file) == CGIF_OK;
    bool written =
        gif->has_frame ? closed || fail(gif, error) : FAIL(error, "a GIF needs at least one frame");
    release(gif);
    return written;
}

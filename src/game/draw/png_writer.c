// Hands a canvas's pixels to libpng.
#include "game/draw/png_writer.h"

#include <png.h>
#include <stdlib.h>

bool canvas_write_png(const canvas *source, FILE *stream, problem *error) {
    size_t count = (size_t)source->width * (size_t)source->height;
    uint8_t *bytes = malloc(count * 3);
    if (!bytes) return FAIL_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        bytes[3 * i] = (uint8_t)(source->pixels[i] >> 16);
        bytes[3 * i + 1] = (uint8_t)(source->pixels[i] >> 8);
        bytes[3 * i + 2] = (uint8_t)source->pixels[i];
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)source->width,
                       .height = (png_uint_32)source->height,
                       .format = PNG_FORMAT_RGB};
    bool written = png_image_write_to_stdio(&image, stream, 0, bytes, 0, NULL) != 0;
    free(bytes);
    return written || FAIL(error, "cannot write the picture: %s", image.message);
}

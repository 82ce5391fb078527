// GIFs, read back by giflib.
#include "files/output/gif.h"
#include "support/support.h"

#include <gif_lib.h>

enum { WIDTH = 96, HEIGHT = 64, FRAMES = 4 };

static GifFileType *decode(const char *path) {
    int code;
    GifFileType *file = DGifOpenFileName(path, &code);
    REQUIRE(file && DGifSlurp(file) == GIF_OK);
    return file;
}

// Draws a frame over those before it. Returns its hundredths of a second.
static int draw(GifFileType *file, int index, uint32_t *screen) {
    const SavedImage *frame = &file->SavedImages[index];
    GifImageDesc box = frame->ImageDesc;
    GraphicsControlBlock control;
    REQUIRE(DGifSavedExtensionToGCB(file, index, &control) == GIF_OK &&
            control.DisposalMode <= DISPOSE_DO_NOT);
    for (int i = 0; i < box.Width * box.Height; i++) {
        if (frame->RasterBits[i] == control.TransparentColor) continue;
        GifColorType colour = box.ColorMap->Colors[frame->RasterBits[i]];
        screen[(box.Top + i / box.Width) * file->SWidth + box.Left + i % box.Width] =
            (uint32_t)(colour.Red << 16 | colour.Green << 8 | colour.Blue);
    }
    return control.DelayTime;
}

// A gradient of more colours than a frame can have, and a square that comes, moves and stands still.
static uint32_t pixel_at(int frame, int i) {
    int x = i % WIDTH, y = i / WIDTH, left = frame == 1 ? 10 : 40;
    return frame && x >= left && x < left + 5 && y < 5 ? 0xFFFF2010 : (uint32_t)(x << 16 | y << 8 | 90);
}

static void frames_come_back_in_their_colours(void **state) {
    (void)state;
    FILE *stream = fopen("a.gif", "wb");
    problem error;
    gif_writer *gif = stream ? gif_begin(stream, WIDTH, HEIGHT, &error) : NULL;
    REQUIRE(gif);
    static uint32_t pixels[WIDTH * HEIGHT];
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] = pixel_at(frame, i);
        assert_true(gif_add_frame(gif, pixels, (uint16_t)(5 + frame), &error));
    }
    REQUIRE(gif_end(gif, &error) && fclose(stream) == 0);
    GifFileType *file = decode("a.gif");
    REQUIRE(file->ImageCount == FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_int_equal(draw(file, frame, pixels), 5 + frame);
        for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
            int shift = i % 3 * 8;
            assert_true(
                abs((int)(pixels[i / 3] >> shift & 255) - (int)(pixel_at(frame, i / 3) >> shift & 255)) <= 8);
        }
    }
    DGifCloseFile(file, NULL);
}

static void a_run_is_filmed_from_a_time_at_a_speed(void **state) {
    (void)state;
    const char *yard = MUSTER_SOURCE_FOLDER "/scenarios/yard.json";
    assert_int_equal(MUSTER("run", yard, "--no-expect", "--ticks", "85", "--gif", "a.gif", "--gif-from", "1",
                            "--gif-speed", "2")
                         .status,
                     0);
    GifFileType *file = decode("a.gif");
    assert_true(file->SWidth == 1280 && file->ImageCount == 6); // ticks 60 to 84, and the last
    DGifCloseFile(file, NULL);
    write_file("kept.gif", "kept");
    assert_contains(MUSTER("run", yard, "--ticks", "9", "--gif", "kept.gif", "--gif-from", "1").errors,
                    "the run ends before --gif-from");
    assert_string_equal(read_file("kept.gif"), "kept");
    assert_contains(MUSTER("run", yard, "--ticks", "30", "--gif", "/dev/full").errors,
                    "/dev/full: cannot be written");
}

static int ground_pixels_in_view(const char *view) {
    write_json("half.json", "{'size': [2000, 600], 'walls': [{'rect': [1000, 0, 1000, 600]}]}");
    assert_int_equal(MUSTER("run", "half.json", "--ticks", "0", "--gif", "a.gif", "--view", view).status, 0);
    GifFileType *file = decode("a.gif");
    uint32_t *screen =
        keep_until_teardown(calloc((size_t)file->SWidth * (size_t)file->SHeight, sizeof *screen));
    draw(file, 0, screen);
    int ground = 0; // of a row through the middle. Walls are the lighter
    for (int x = 200; x < 800; x++) ground += (screen[300 * file->SWidth + x] & 255) < 65;
    DGifCloseFile(file, NULL);
    return ground;
}

static void a_view_shows_its_part_of_the_map(void **state) {
    (void)state;
    assert_true(ground_pixels_in_view("100,100,600,400") > 500 &&
                ground_pixels_in_view("1300,100,600,400") < 100);
    assert_contains(MUSTER("run", "half.json", "--view", "1,2,3").errors, "--view takes X,Y,WIDTH,HEIGHT");
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_view_shows_its_part_of_the_map),
                                       SCRATCH_TEST(frames_come_back_in_their_colours),
                                       SCRATCH_TEST(a_run_is_filmed_from_a_time_at_a_speed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

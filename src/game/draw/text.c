// Shapes lines with SDL2_ttf, and keeps the recent ones as pictures.
#include "game/draw/text.h"

#include <SDL_ttf.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_SETS 512
#define CACHE_WAYS 4
#define CAPITAL_HEIGHT 0.727F // of Inter, in ems
#define ELLIPSIS "\xE2\x80\xA6"
#define PATH_CAPACITY 4096

static const struct {
    const char *file;
    float size, line_height;
} STYLES[TEXT_STYLE_COUNT] = {
    [TEXT_SMALL] = {"Inter-Medium.otf", 11, 16}, [TEXT_SMALL_BOLD] = {"Inter-Bold.otf", 11, 16},
    [TEXT_BODY] = {"Inter-Medium.otf", 13, 19},  [TEXT_BOLD] = {"Inter-Bold.otf", 13, 19},
    [TEXT_TITLE] = {"Inter-Bold.otf", 15, 22},   [TEXT_HEADLINE] = {"Inter-Bold.otf", 22, 30},
};

typedef struct line {
    uint64_t key; // a hash of the style and the text
    uint64_t last_use;
    int width;
    SDL_Surface *picture; // made when first drawn: wrapping measures many lines that it never draws
} line;

struct fonts {
    void (*hear)(const char *line);
    TTF_Font *faces[TEXT_STYLE_COUNT];
    float scale;
    uint64_t uses;
    line cache[CACHE_SETS][CACHE_WAYS];
};

static int pixel_size(const fonts *faces, text_style style) {
    return round_int(STYLES[style].size * faces->scale);
}

fonts *fonts_open(const char *folder, float scale) {
    if (TTF_Init() != 0) return NULL;
    fonts *faces = calloc(1, sizeof *faces);
    if (!faces) {
        TTF_Quit();
        SDL_OutOfMemory();
        return NULL;
    }
    faces->scale = scale;
    for (text_style style = 0; style < TEXT_STYLE_COUNT; style++) {
        char path[PATH_CAPACITY];
        (void)snprintf(path, sizeof path, "%s/%s", folder, STYLES[style].file);
        faces->faces[style] = TTF_OpenFont(path, pixel_size(faces, style));
        if (!faces->faces[style]) {
            fonts_close(faces);
            return NULL;
        }
        TTF_SetFontHinting(faces->faces[style], TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return faces;
}

void fonts_close(fonts *faces) {
    if (!faces) return;
    for (int set = 0; set < CACHE_SETS; set++)
        for (int way = 0; way < CACHE_WAYS; way++) SDL_FreeSurface(faces->cache[set][way].picture);
    for (int style = 0; style < TEXT_STYLE_COUNT; style++)
        if (faces->faces[style]) TTF_CloseFont(faces->faces[style]);
    free(faces);
    TTF_Quit();
}

static line *find_line(fonts *faces, text_style style, const char *text) {
    const uint64_t fnv_basis = 0xCBF29CE484222325U;
    const uint64_t fnv_prime = 0x100000001B3U;
    uint64_t key = (fnv_basis ^ style) * fnv_prime;
    for (const char *letter = text; *letter; letter++) key = (key ^ (uint8_t)*letter) * fnv_prime;
    line *set = faces->cache[key % CACHE_SETS];
    line *found = set;
    for (int way = 1; way < CACHE_WAYS && found->key != key; way++)
        if (set[way].key == key || set[way].last_use < found->last_use) found = &set[way];
    if (found->key != key) {
        SDL_FreeSurface(found->picture);
        *found = (line){.key = key};
        if (TTF_SizeUTF8(faces->faces[style], text, &found->width, NULL) != 0) found->width = 0;
    }
    found->last_use = ++faces->uses;
    return found;
}

// The nearest place at or before `length` where the text can be cut without splitting a UTF-8 letter.
static size_t letter_start(const char *text, size_t length) {
    while (length > 0 && ((uint8_t)text[length] & 0xC0U) == 0x80U) length--;
    return length;
}

// Control characters would show as boxes, so they become spaces.
static phrase first_bytes(const char *text, size_t length) {
    phrase start = {{0}};
    size_t most = TEXT_CAPACITY - sizeof ELLIPSIS;
    length = letter_start(text, length < most ? length : most);
    for (size_t i = 0; i < length; i++) start.text[i] = (char)((uint8_t)text[i] < ' ' ? ' ' : text[i]);
    return start;
}

float text_width(fonts *faces, text_style style, const char *text) {
    phrase shown = first_bytes(text, strlen(text));
    return (float)find_line(faces, style, shown.text)->width / faces->scale;
}

float text_line_height(text_style style) {
    return STYLES[style].line_height;
}

// How many bytes from the start of the text fit in `width`.
static size_t fitting_bytes(fonts *faces, text_style style, const char *text, float width) {
    size_t fits = 0;
    size_t too_many = strlen(first_bytes(text, strlen(text)).text) + 1;
    while (too_many - fits > 1) {
        size_t tried = (fits + too_many) / 2;
        phrase start = first_bytes(text, tried);
        if (text_width(faces, style, start.text) <= width)
            fits = tried;
        else
            too_many = tried;
    }
    return letter_start(text, fits);
}

static void paint_picture(canvas *target, const SDL_Surface *picture, int left, int top, colour paint) {
    pixel_box area =
        pixel_box_intersect(target->clip, (pixel_box){left, top, left + picture->w, top + picture->h});
    uint32_t weight = colour_weight(paint);
    for (int y = area.top; y < area.bottom; y++) {
        const uint8_t *source = (const uint8_t *)picture->pixels + (ptrdiff_t)(y - top) * picture->pitch;
        colour *row = canvas_row(target, y);
        for (int x = area.left; x < area.right; x++)
            if (source[x - left])
                row[x] = colour_blend(row[x], paint, weight_of_byte(source[x - left]) * weight / FULL_WEIGHT);
    }
}

void fonts_listen(fonts *faces, void (*hear)(const char *line)) {
    faces->hear = hear;
}

float draw_text(canvas *target, fonts *faces, box area, text_style style, text_align align, colour paint,
                const char *text) {
    phrase shown = first_bytes(text, strlen(text));
    if (text_width(faces, style, shown.text) > area.width + 0.5F) {
        float room = area.width - text_width(faces, style, ELLIPSIS);
        if (room < 0) return 0;
        phrase start = first_bytes(text, fitting_bytes(faces, style, shown.text, room));
        shown = phrase_of("%s" ELLIPSIS, start.text);
    }
    if (faces->hear) faces->hear(shown.text);
    line *cached = find_line(faces, style, shown.text);
    if (cached->width == 0) return 0;
    // A shaded picture has one byte a pixel, and that byte is the coverage.
    if (!cached->picture)
        cached->picture = TTF_RenderUTF8_Shaded(faces->faces[style], shown.text,
                                                (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (!cached->picture) return 0;
    float width = (float)cached->width / faces->scale;
    float left = area.x + (area.width - width) * (float)align / 2;
    float baseline = box_centre(area).y * faces->scale + (float)pixel_size(faces, style) * CAPITAL_HEIGHT / 2;
    paint_picture(target, cached->picture, round_int(left * faces->scale),
                  round_int(baseline) - TTF_FontAscent(faces->faces[style]), paint);
    return width;
}

size_t text_wrapped_bytes(fonts *faces, text_style style, const char *text, float width) {
    size_t fits = fitting_bytes(faces, style, text, width);
    size_t to_newline = strcspn(text, "\n");
    if (to_newline <= fits) return to_newline;
    for (size_t length = fits; length > 0; length--)
        if (text[length] == ' ') return length;
    return fits;
}

float draw_paragraph(canvas *target, fonts *faces, box area, text_style style, colour paint,
                     const char *text) {
    float pitch = text_line_height(style);
    float height = 0;
    while (*text && area.height >= pitch) {
        box row = cut_top(&area, pitch);
        size_t length =
            area.height < pitch ? strlen(text) : text_wrapped_bytes(faces, style, text, area.width);
        phrase shown = first_bytes(text, length);
        if (target) draw_text(target, faces, row, style, ALIGN_LEFT, paint, shown.text);
        height += pitch;
        text += length;
        if (*text == ' ' || *text == '\n') text++;
    }
    return height;
}

phrase phrase_of(const char *format, ...) {
    phrase result = {{0}};
    va_list values;
    va_start(values, format);
    if (vsnprintf(result.text, sizeof result.text, format, values) < 0) result.text[0] = '\0';
    va_end(values);
    return result;
}

phrase phrase_count(uint64_t count) {
    const uint64_t thousand = 1000;
    phrase groups = {{0}};
    for (; count >= thousand; count /= thousand)
        groups = phrase_of(",%03u%s", (unsigned)(count % thousand), groups.text);
    return phrase_of("%u%s", (unsigned)count, groups.text);
}

phrase phrase_seconds(double seconds) {
    const long minute = 60;
    const long hour = 3600;
    long whole = (long)seconds;
    if (whole < minute) return phrase_of("%.1f s", floor(seconds * 10) / 10);
    if (whole < hour) return phrase_of("%ld:%02ld", whole / minute, whole % minute);
    return phrase_of("%ld:%02ld:%02ld", whole / hour, whole % hour / minute, whole % minute);
}

phrase phrase_ticks(uint32_t ticks) {
    return phrase_seconds((double)ticks / MUSTER_TICKS_PER_SECOND);
}

phrase phrase_capital(const char *word) {
    phrase title = phrase_of("%s", word);
    title.text[0] = (char)toupper((unsigned char)title.text[0]);
    return title;
}

phrase phrase_spaced(const char *name) {
    phrase words = phrase_of("%s", name);
    for (char *letter = words.text; *letter; letter++)
        if (*letter == '_') *letter = ' ';
    return words;
}

// Reading Moving AI maps: a header of `type`, `height` and `width`, the word `map`, and a line for each row.
#include "files/map/movingai.h"

#include "files/map/map_file.h"
#include "files/text/utf8.h"
#include "files/text/words.h"
#include "platform/caseless.h"

#include <stdlib.h>
#include <string.h>

#define GROUND_LETTERS ".GS"
#define WALL_LETTERS "@OTW"

enum { HEADER_TYPE, HEADER_HEIGHT, HEADER_WIDTH, HEADER_MAP };
static const char *const header_words[] = {"type", "height", "width", "map"};

// As the header gives it, before the limits are checked.
typedef struct grid_side {
    const char *name, *line;
    double cells;
} grid_side;

typedef struct grid_reader {
    const text_file *file;
    problem *error;
    float cell;
    uint32_t width, height;
    const char *line; // the present one, without the blanks around it
    size_t length;
} grid_reader;

#define LINE_FAIL(reader, ...) TEXT_FAIL((reader)->file, (reader)->line, (reader)->error, __VA_ARGS__)

// Goes to the next line that is not blank. False at the end of the file.
static bool next_line(grid_reader *reader) {
    reader->line += reader->length;
    reader->line += strspn(reader->line, " \t\n");
    reader->length = strcspn(reader->line, "\n");
    while (reader->length > 0 && strchr(" \t", reader->line[reader->length - 1])) reader->length--;
    return reader->length > 0;
}

static int header_word(const char *line) {
    size_t length = strcspn(line, " \t\n");
    for (int i = 0; i <= HEADER_MAP; i++) {
        if (length == strlen(header_words[i]) && strncasecmp(line, header_words[i], length) == 0) return i;
    }
    return -1;
}

// Comments may stand before the rows.
static bool next_header_line(grid_reader *reader) {
    while (next_line(reader)) {
        if (*reader->line != '#' && strncmp(reader->line, "//", 2) != 0) return true;
    }
    return false;
}

bool movingai_recognise(const char *text) {
    grid_reader reader = {.line = text};
    return next_header_line(&reader) && header_word(reader.line) >= 0;
}

static bool read_side(grid_reader *reader, grid_side *side) {
    const char *name = side->name;
    if (side->line) return LINE_FAIL(reader, "%s is given twice", name);
    const char *digits = reader->line + strlen(name);
    digits += strspn(digits, " \t");
    size_t length = strspn(digits, "0123456789");
    double cells = length ? strtod(digits, NULL) : 0;
    if (digits + length != reader->line + reader->length || cells < 1) {
        return LINE_FAIL(reader, "%s must be a whole number of cells, 1 or more", name);
    }
    *side = (grid_side){name, reader->line, cells};
    return true;
}

static bool take_sides(grid_reader *reader, grid_side width, grid_side height) {
    grid_side longer = width.cells > height.cells ? width : height,
              shorter = width.cells > height.cells ? height : width;
    problem advice = map_advise_cell(width.cells, height.cells, reader->cell);
    if (longer.cells * reader->cell > MUSTER_MAX_MAP_SIDE) {
        return TEXT_FAIL(reader->file, longer.line, reader->error,
                         "a %s of %.10g cells of %g passes the limit of %d on a map's side: %s", longer.name,
                         longer.cells, reader->cell, MUSTER_MAX_MAP_SIDE, advice.text);
    }
    if (shorter.cells * reader->cell < 1) {
        return TEXT_FAIL(reader->file, shorter.line, reader->error,
                         "a %s of %.10g cells of %g is less than one world unit: %s", shorter.name,
                         shorter.cells, reader->cell, advice.text);
    }
    reader->width = (uint32_t)width.cells;
    reader->height = (uint32_t)height.cells;
    return true;
}

static bool read_header(grid_reader *reader) {
    grid_side width = {.name = "width"}, height = {.name = "height"};
    while (next_header_line(reader)) {
        int word = header_word(reader->line);
        if (word < 0) return LINE_FAIL(reader, "expected %s", words_join(WORDS(header_words)).text);
        if (word == HEADER_HEIGHT && !read_side(reader, &height)) return false;
        if (word == HEADER_WIDTH && !read_side(reader, &width)) return false;
        if (word != HEADER_MAP) continue;
        if (height.line && width.line) return take_sides(reader, width, height);
        return LINE_FAIL(reader, "the header gives no %s", height.line ? "width" : "height");
    }
    return LINE_FAIL(reader, "the file ends before the line \"map\"");
}

static bool read_row(const grid_reader *reader, uint8_t *blocked) {
    size_t valid = strspn(reader->line, GROUND_LETTERS WALL_LETTERS);
    if (valid < reader->length) {
        const char *letter = reader->line + valid;
        return TEXT_FAIL(reader->file, letter, reader->error,
                         "'%.*s' is neither ground (" GROUND_LETTERS ") nor a wall (" WALL_LETTERS ")",
                         (int)utf8_sequence_length(letter, reader->length - valid), letter);
    }
    if (reader->length != reader->width) {
        return LINE_FAIL(reader, "this row has %zu cells, and the width is %u", reader->length,
                         reader->width);
    }
    for (size_t x = 0; x < reader->length; x++) blocked[x] = strchr(WALL_LETTERS, reader->line[x]) != NULL;
    return true;
}

static bool read_rows(grid_reader *reader, uint8_t *blocked) {
    for (uint32_t y = 0; y < reader->height; y++) {
        if (!next_line(reader)) {
            return LINE_FAIL(reader, "the file ends after %u rows, and the height is %u", y, reader->height);
        }
        if (!read_row(reader, blocked + (size_t)y * reader->width)) return false;
    }
    return !next_line(reader) ||
           LINE_FAIL(reader, "there are more rows than the height of %u", reader->height);
}

bool movingai_read(const text_file *file, float cell, map_data *map, problem *error) {
    grid_reader reader = {file, error, cell > 0 ? cell : MOVINGAI_DEFAULT_CELL, .line = file->text};
    if (!read_header(&reader)) return false;
    map->format = "Moving AI";
    map->cell = reader.cell;
    map->columns = reader.width;
    map->rows = reader.height;
    map->size = (muster_vec){(float)reader.width * reader.cell, (float)reader.height * reader.cell};
    // Each stored cell was a byte of the file, so this is enough whatever the header claims.
    uint8_t *blocked = malloc(file->length);
    if (!blocked) return FAIL(error, "%s: out of memory", file->path);
    bool read = read_rows(&reader, blocked);
    wall_grid grid = {blocked, reader.width, reader.height, .cell = {reader.cell, reader.cell}};
    if (read && !map_add_grid(map, &grid, error)) {
        problem_prefix(error, file->path);
        read = false;
    }
    free(blocked);
    return read;
}

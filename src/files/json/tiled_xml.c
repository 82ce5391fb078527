// Turning Tiled's XML into the JSON that it would export. Expat parses; this only renames and regroups.
#include "files/json/tiled_xml.h"

#include "files/text/grow.h"
#include "files/text/words.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 52 };

typedef enum element_role {
    ROLE_ROOT,
    ROLE_ENTRY,      // an object in its parent's list `key`
    ROLE_MEMBER,     // an object that is its parent's `key`
    ROLE_MARK,       // sets its parent's `key` to true
    ROLE_POLYGON,    // sets it to a list of points
    ROLE_DATA,       // adds its attributes and tiles to its parent
    ROLE_IMAGE,      // gives its parent an image's size
    ROLE_PROPERTIES, // its children go to its parent
    ROLE_TILE,       // one tile of the oldest format
} element_role;

typedef struct element_rule {
    const char *parent, *name;
    element_role role;
    const char *key, *type;
} element_rule;

// Any other element is passed over with all that is in it.
static const element_rule rules[] = {
    {"", "map", ROLE_ROOT, NULL, "map"},
    {"", "tileset", ROLE_ROOT, NULL, "tileset"},
    {"", "template", ROLE_ROOT, NULL, "template"},
    {"map", "tileset", ROLE_ENTRY, "tilesets", NULL},
    {"map", "layer", ROLE_ENTRY, "layers", "tilelayer"},
    {"map", "objectgroup", ROLE_ENTRY, "layers", "objectgroup"},
    {"map", "imagelayer", ROLE_ENTRY, "layers", "imagelayer"},
    {"map", "group", ROLE_ENTRY, "layers", "group"},
    {"group", "layer", ROLE_ENTRY, "layers", "tilelayer"},
    {"group", "objectgroup", ROLE_ENTRY, "layers", "objectgroup"},
    {"group", "imagelayer", ROLE_ENTRY, "layers", "imagelayer"},
    {"group", "group", ROLE_ENTRY, "layers", "group"},
    {"layer", "data", ROLE_DATA, NULL, NULL},
    {"data", "chunk", ROLE_ENTRY, "chunks", NULL},
    {"data", "tile", ROLE_TILE, NULL, NULL},
    {"chunk", "tile", ROLE_TILE, NULL, NULL},
    {"objectgroup", "object", ROLE_ENTRY, "objects", NULL},
    {"tileset", "tileoffset", ROLE_MEMBER, "tileoffset", NULL},
    {"tileset", "tile", ROLE_ENTRY, "tiles", NULL},
    {"tile", "image", ROLE_IMAGE, NULL, NULL},
    {"tile", "objectgroup", ROLE_MEMBER, "objectgroup", NULL},
    {"tile", "properties", ROLE_PROPERTIES, NULL, NULL},
    {"object", "properties", ROLE_PROPERTIES, NULL, NULL},
    {"properties", "property", ROLE_ENTRY, "properties", NULL},
    {"template", "tileset", ROLE_MEMBER, "tileset", NULL},
    {"template", "object", ROLE_MEMBER, "object", NULL},
    {"object", "ellipse", ROLE_MARK, "ellipse", NULL},
    {"object", "capsule", ROLE_MARK, "capsule", NULL},
    {"object", "point", ROLE_MARK, "point", NULL},
    {"object", "polyline", ROLE_POLYGON, "polyline", NULL},
    {"object", "text", ROLE_MARK, "text", NULL},
    {"object", "polygon", ROLE_POLYGON, "polygon", NULL},
};

static const char *const number_attributes[] = {"x",          "y",        "width",   "height",   "tilewidth",
                                                "tileheight", "offsetx",  "offsety", "rotation", "id",
                                                "gid",        "firstgid", "infinite"};
static const char *const text_attributes[] = {"name",     "orientation", "source",          "template",
                                              "encoding", "compression", "objectalignment", "tilerendersize",
                                              "fillmode", "value"};

typedef struct open_element {
    const char *name;
    cJSON *item;
} open_element;

typedef struct xml_reader {
    XML_Parser parser;
    const text_file *file;
    problem *error;
    bool has_failed;
    cJSON *root;
    open_element open[MAX_DEPTH + 1]; // the first stands for the file
    uint32_t depth;
    uint32_t depth_passed_over;
    char *tiles; // the text of the present `data` or `chunk`
    uint32_t tiles_length, tiles_capacity;
} xml_reader;

static void note_failure(xml_reader *reader, const char *cause) {
    if (reader->has_failed) return;
    reader->has_failed = true;
    XML_Index at = XML_GetCurrentByteIndex(reader->parser);
    text_problem(reader->file, reader->file->text + (at > 0 ? at : 0), reader->error, "%s", cause);
}

static bool stop(xml_reader *reader, const char *cause) {
    note_failure(reader, cause);
    XML_StopParser(reader->parser, XML_FALSE);
    return false;
}

// Takes the item, which may be NULL, and gives it back if it now has its place. A list needs no key.
static cJSON *put(xml_reader *reader, cJSON *parent, const char *key, cJSON *item) {
    if (key) cJSON_DeleteItemFromObject(parent, key);
    if (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item)) return item;
    cJSON_Delete(item);
    stop(reader, "out of memory");
    return NULL;
}

static cJSON *list_of(xml_reader *reader, cJSON *parent, const char *key) {
    cJSON *list = cJSON_GetObjectItem(parent, key);
    return list ? list : put(reader, parent, key, cJSON_CreateArray());
}

// What is no number stays text, for the reader of the JSON to refuse by name.
static cJSON *number_or_text(const char *text) {
    char *end;
    double number = strtod(text, &end);
    return end != text && !*end ? cJSON_CreateNumber(number) : cJSON_CreateString(text);
}

static void put_attributes(xml_reader *reader, cJSON *item, const char **attributes) {
    for (; *attributes; attributes += 2) {
        int number = words_find(WORDS(number_attributes), *attributes);
        int text = words_find(WORDS(text_attributes), *attributes);
        if (number >= 0) put(reader, item, number_attributes[number], number_or_text(attributes[1]));
        if (text >= 0) put(reader, item, text_attributes[text], cJSON_CreateString(attributes[1]));
    }
}

static const char *attribute_or(const char **attributes, const char *name, const char *absent) {
    while (*attributes && strcmp(*attributes, name) != 0) attributes += 2;
    return *attributes ? attributes[1] : absent;
}

// "0,0 70,0 70,22". False if the text is no such list.
static bool put_points(xml_reader *reader, cJSON *list, const char *text) {
    while (!reader->has_failed && text[strspn(text, " ")]) {
        char *comma, *end = NULL;
        double x = strtod(text, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : 0;
        if (comma == text || !end || end == comma + 1) return false;
        cJSON *point = put(reader, list, NULL, cJSON_CreateObject());
        put(reader, point, "x", cJSON_CreateNumber(x));
        put(reader, point, "y", cJSON_CreateNumber(y));
        text = end;
    }
    return true;
}

static bool is_in_tileset(const xml_reader *reader) {
    for (uint32_t depth = reader->depth; depth > 0; depth--) {
        if (strcmp(reader->open[depth].name, "tileset") == 0) return true;
    }
    return false;
}

// Bad points of a line or in a tileset stay text, to be refused only if a wall depends on them.
static void put_polygon(xml_reader *reader, cJSON *object, const char *key, const char *text) {
    if (put_points(reader, put(reader, object, key, cJSON_CreateArray()), text)) return;
    if (strcmp(key, "polygon") == 0 && !is_in_tileset(reader))
        stop(reader, "a polygon's points must be pairs such as \"0,0 70,0 70,22\"");
    else
        put(reader, object, key, cJSON_CreateString(text));
}

static void put_image_size(xml_reader *reader, cJSON *tile, const char **attributes) {
    const char *width = attribute_or(attributes, "width", NULL),
               *height = attribute_or(attributes, "height", NULL);
    if (width) put(reader, tile, "imagewidth", number_or_text(width));
    if (height) put(reader, tile, "imageheight", number_or_text(height));
}

static void add_to_tiles(xml_reader *reader, const char *text, size_t length) {
    char *tiles = grow_array(reader->tiles, &reader->tiles_capacity, reader->tiles_length + length + 1, 1);
    if (!tiles) {
        stop(reader, "out of memory");
        return;
    }
    reader->tiles = tiles;
    memcpy(tiles + reader->tiles_length, text, length);
    reader->tiles_length += (uint32_t)length;
    tiles[reader->tiles_length] = '\0';
}

// The object that the element's attributes and children go to, or NULL if it has none.
static cJSON *begin_item(xml_reader *reader, const element_rule *rule, const char **attributes) {
    cJSON *parent = reader->open[reader->depth].item;
    switch (rule->role) {
    case ROLE_ROOT: reader->root = cJSON_CreateObject(); return reader->root;
    case ROLE_ENTRY: return put(reader, list_of(reader, parent, rule->key), NULL, cJSON_CreateObject());
    case ROLE_MEMBER: return put(reader, parent, rule->key, cJSON_CreateObject());
    case ROLE_MARK: put(reader, parent, rule->key, cJSON_CreateTrue()); break;
    case ROLE_POLYGON: put_polygon(reader, parent, rule->key, attribute_or(attributes, "points", "")); break;
    case ROLE_IMAGE: put_image_size(reader, parent, attributes); break;
    case ROLE_PROPERTIES: return parent;
    case ROLE_DATA: put(reader, parent, "encoding", cJSON_CreateString("csv")); return parent;
    case ROLE_TILE: {
        const char *tile = attribute_or(attributes, "gid", "0");
        add_to_tiles(reader, tile, strlen(tile));
        add_to_tiles(reader, ",", 1);
    }
    }
    return NULL;
}

static const element_rule *find_rule(const char *parent, const char *name) {
    for (const element_rule *rule = rules; rule < rules + sizeof rules / sizeof *rules; rule++) {
        if (strcmp(rule->parent, parent) == 0 && strcmp(rule->name, name) == 0) return rule;
    }
    return NULL;
}

static bool holds_tiles(const xml_reader *reader) {
    const char *name = reader->open[reader->depth].name;
    return reader->depth_passed_over == 0 && (strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0);
}

static void begin_element(void *context, const char *name, const char **attributes) {
    xml_reader *reader = context;
    const element_rule *rule =
        reader->depth_passed_over ? NULL : find_rule(reader->open[reader->depth].name, name);
    if (!rule && reader->depth == 0) stop(reader, "this is XML or HTML, and no Tiled map");
    if (rule && reader->depth == MAX_DEPTH) stop(reader, "the groups nest too deep");
    cJSON *item = rule && !reader->has_failed ? begin_item(reader, rule, attributes) : NULL;
    if (!item) {
        reader->depth_passed_over++;
        return;
    }
    reader->open[++reader->depth] = (open_element){rule->name, item};
    put_attributes(reader, item, attributes);
    if (rule->type) put(reader, item, "type", cJSON_CreateString(rule->type));
    if (holds_tiles(reader)) reader->tiles_length = 0;
}

static void take_text(void *context, const char *text, int length) {
    if (holds_tiles(context)) add_to_tiles(context, text, (size_t)length);
}

static void end_element(void *context, const char *name) {
    (void)name;
    xml_reader *reader = context;
    if (reader->depth_passed_over) {
        reader->depth_passed_over--;
        return;
    }
    if (holds_tiles(reader)) {
        put(reader, reader->open[reader->depth].item, "data",
            cJSON_CreateString(reader->tiles_length ? reader->tiles : ""));
        reader->tiles_length = 0;
    }
    reader->depth--;
}

// Entities could make a short file stand for a huge one, and Tiled writes none.
static void refuse_definitions(void *context, const char *name, const char *system_id, const char *public_id,
                               int has_definitions) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_definitions) stop(context, "a DOCTYPE with definitions of its own is not read");
}

cJSON *tiled_xml_parse(const text_file *file, problem *error) {
    // The text is UTF-8 by now, whatever it declares.
    xml_reader reader = {XML_ParserCreate("UTF-8"), file, error, .open = {{"", NULL}}};
    if (reader.parser) {
        XML_SetUserData(reader.parser, &reader);
        XML_SetElementHandler(reader.parser, begin_element, end_element);
        XML_SetCharacterDataHandler(reader.parser, take_text);
        XML_SetStartDoctypeDeclHandler(reader.parser, refuse_definitions);
        if (XML_Parse(reader.parser, file->text, (int)file->length, XML_TRUE) != XML_STATUS_OK) {
            problem cause;
            problem_set(&cause, "this XML is broken: %s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
            note_failure(&reader, cause.text);
        }
        XML_ParserFree(reader.parser);
    }
    free(reader.tiles);
    if (!reader.has_failed && !reader.root) problem_set(error, "%s: out of memory", file->path);
    if (!reader.has_failed) return reader.root;
    cJSON_Delete(reader.root);
    return NULL;
}

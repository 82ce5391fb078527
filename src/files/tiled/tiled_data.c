// Decoding the tiles of a Tiled layer: a list of numbers, or base64 that may be compressed. It is unpacked
// piece by piece, so data that is longer than its layer is refused before it takes any memory.
#include "files/tiled/tiled_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { TILE_BYTES = 4, PIECE_BYTES = 16384, ZLIB_OR_GZIP_HEADER = MAX_WBITS + 32 };
enum { PLAIN, ZLIB, GZIP, ZSTD };
static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};

typedef struct tile_stream {
    const json_node *data;
    const tile_sink *sink;
    uint32_t column, row; // of the next tile
    uint32_t tile;        // its bytes so far
    uint32_t byte_count;
} tile_stream;

static bool put_tile(tile_stream *stream, uint32_t tile) {
    const tile_sink *sink = stream->sink;
    if (stream->row == sink->height)
        return JSON_FAIL(stream->data, "has more than its %u x %u tiles", sink->width, sink->height);
    if ((tile & TILED_TILE_BITS) && !sink->put(sink->context, stream->column, stream->row, tile))
        return false;
    if (++stream->column < sink->width) return true;
    stream->column = 0;
    stream->row++;
    return true;
}

// A tile is four bytes, the lowest first.
static bool put_bytes(tile_stream *stream, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        stream->tile |= (uint32_t)bytes[i] << 8 * stream->byte_count;
        if (++stream->byte_count < TILE_BYTES) continue;
        if (!put_tile(stream, stream->tile)) return false;
        stream->tile = stream->byte_count = 0;
    }
    return true;
}

static bool put_zlib(tile_stream *stream, uint8_t *bytes, size_t count) {
    z_stream zlib = {.next_in = bytes, .avail_in = (uInt)count};
    int status = inflateInit2(&zlib, ZLIB_OR_GZIP_HEADER);
    bool fits = true;
    while (status == Z_OK && fits) {
        uint8_t piece[PIECE_BYTES];
        zlib.next_out = piece;
        zlib.avail_out = sizeof piece;
        status = inflate(&zlib, Z_NO_FLUSH);
        if (status == Z_OK || status == Z_STREAM_END)
            fits = put_bytes(stream, piece, sizeof piece - zlib.avail_out);
    }
    const char *cause = status == Z_BUF_ERROR ? "it is cut short" : zlib.msg ? zlib.msg : zError(status);
    inflateEnd(&zlib);
    return fits && (status == Z_STREAM_END || JSON_FAIL(stream->data, "cannot be unpacked: %s", cause));
}

static bool put_zstd_frame(tile_stream *stream, ZSTD_DStream *zstd, ZSTD_inBuffer *input) {
    for (;;) {
        uint8_t piece[PIECE_BYTES];
        ZSTD_outBuffer output = {piece, sizeof piece, 0};
        size_t status = ZSTD_decompressStream(zstd, &output, input);
        if (ZSTD_isError(status))
            return JSON_FAIL(stream->data, "cannot be unpacked: %s", ZSTD_getErrorName(status));
        if (!put_bytes(stream, piece, output.pos)) return false;
        if (status == 0) return true;
        if (input->pos == input->size && output.pos < output.size)
            return JSON_FAIL(stream->data, "cannot be unpacked: it is cut short");
    }
}

static bool put_zstd(tile_stream *stream, const uint8_t *bytes, size_t count) {
    ZSTD_DStream *zstd = ZSTD_createDStream();
    if (!zstd) return JSON_FAIL_NO_MEMORY(stream->data);
    bool put = put_zstd_frame(stream, zstd, &(ZSTD_inBuffer){bytes, count, 0});
    ZSTD_freeDStream(zstd);
    return put;
}

// `bytes` has room for as many as the text has letters.
static bool decode_base64(const json_node *data, uint8_t *bytes, size_t *count) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = data->item->valuestring;
    uint32_t bits = 0, bit_count = 0;
    for (const char *at = text; *at; at++) {
        const char *letter = strchr(alphabet, *at);
        if (!letter && strchr("= \t\r\n", *at)) continue;
        if (!letter) return JSON_FAIL(data, "is not base64: see its character %td", at - text + 1);
        bits = (bits & UINT8_MAX) << 6 | (uint32_t)(letter - alphabet);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes[(*count)++] = (uint8_t)(bits >> bit_count);
    }
    return true;
}

static bool put_text(tile_stream *stream, const json_node *layer) {
    json_node name = json_member(layer, "compression");
    const char *word = "";
    if (!json_text(&name, &word)) return false;
    int compression = words_find(WORDS(compressions), word);
    if (compression < 0) return JSON_FAIL_MISMATCH(&name, "zlib, gzip, zstd or empty");
    uint8_t *bytes = malloc(strlen(stream->data->item->valuestring) + 1);
    if (!bytes) return JSON_FAIL_NO_MEMORY(stream->data);
    size_t count = 0;
    bool put = decode_base64(stream->data, bytes, &count) &&
               (compression == PLAIN  ? put_bytes(stream, bytes, count)
                : compression == ZSTD ? put_zstd(stream, bytes, count)
                                      : put_zlib(stream, bytes, count));
    free(bytes);
    return put;
}

// XML has its lists as text.
static bool put_csv(tile_stream *stream) {
    const char *text = stream->data->item->valuestring;
    for (const char *at = text; *(at += strspn(at, ", \t\r\n"));) {
        char *end;
        long long tile = strtoll(at, &end, 10);
        if (end == at || tile < INT32_MIN || tile > UINT32_MAX)
            return JSON_FAIL(stream->data, "is not a list of tiles: see its character %td", at - text + 1);
        if (!put_tile(stream, (uint32_t)tile)) return false;
        at = end;
    }
    return true;
}

// Some tools write the flipped tiles as negative numbers.
static bool put_list(tile_stream *stream) {
    if (!cJSON_IsArray(stream->data->item))
        return JSON_FAIL_MISMATCH(stream->data, "a list of tiles, or base64");
    for (json_node entry = json_first(stream->data); entry.item; json_next(&entry)) {
        double tile = 0;
        if (!json_whole(&entry, INT32_MIN, UINT32_MAX, &tile) || !put_tile(stream, (uint32_t)(int64_t)tile))
            return false;
    }
    return true;
}

bool tiled_decode(const json_node *layer, const json_node *data, const tile_sink *sink) {
    tile_stream stream = {.data = data, .sink = sink};
    static const char *const encodings[] = {"base64", "csv"};
    int is_csv = 0;
    bool put = !cJSON_IsString(data->item)
                   ? put_list(&stream)
                   : json_choice(MEMBER(layer, "encoding"), WORDS(encodings), &is_csv) &&
                         (is_csv ? put_csv(&stream) : put_text(&stream, layer));
    if (!put) return false;
    if (stream.byte_count) return JSON_FAIL(data, "ends in the middle of a tile");
    return stream.row == sink->height ||
           JSON_FAIL(data, "has only %" PRIu64 " of its %u x %u tiles",
                     (uint64_t)stream.row * sink->width + stream.column, sink->width, sink->height);
}

// Hold the line: waves make for the keep, while the player builds walls and towers on a grid.
//
// Waves. Each streams in from its entrances, and attack-moves to the keep. One that gets there costs lives.
// Once the map is clear, the wave's reward is paid, the companies are made good, and a pause begins.
// PURPOSE_CALL_WAVE ends the pause for a bonus, or sends the next wave after one that has all come in.
//
// Works. PURPOSE_BUILD fills a straight row of cells from `to` towards `to` + `by`, with walls, or with
// towers of `block.type`. PURPOSE_DEMOLISH clears the box between those points. Nothing may shut the way.
#ifndef RULES_DEFENCE_DEFENCE_H
#define RULES_DEFENCE_DEFENCE_H

#include "rules/match/match.h"

enum { DEFENDERS, HORDE }; // the teams

enum {
    DEFENCE_MOST_ENTRANCES = 8,
    DEFENCE_MOST_WAVES = 50,
    DEFENCE_MOST_KINDS = 8,
    DEFENCE_MOST_TOWERS = 4, // kinds of them
    DEFENCE_MOST_COMPANIES = 32,
    DEFENCE_MOST_WORKS = 4096,
    DEFENCE_LONGEST_ROW = 64,
    DEFENCE_MOST_WAY_POINTS = 256,
};

#define DEFENCE_KEEP_RADIUS 50.0F
#define DEFENCE_ENTRANCE_RADIUS 80.0F

typedef struct horde_kind {
    muster_type_id type;
    uint32_t lives; // that one costs at the keep
} horde_kind;

typedef struct tower_kind {
    muster_type_id type;
    uint32_t price; // with the wall that it stands on
} tower_kind;

typedef struct wave_def {
    uint32_t counts[DEFENCE_MOST_KINDS]; // at a strength of 1
    uint32_t seconds;                    // that it takes to come in
    uint32_t entrances;                  // how many it uses, in turn; 0 is all
    uint32_t reward;
    float bounty; // for each kill
} wave_def;

typedef struct defence_def {
    muster_vec map_size, keep, entrances[DEFENCE_MOST_ENTRANCES];
    horde_kind kinds[DEFENCE_MOST_KINDS];
    tower_kind towers[DEFENCE_MOST_TOWERS];
    wave_def waves[DEFENCE_MOST_WAVES];
    muster_block companies[DEFENCE_MOST_COMPANIES]; // as the host has placed them
    uint32_t entrance_count, kind_count, tower_count, wave_count, company_count;
    float cell, strength;
    uint32_t funds, lives, wall_price;
    uint32_t first_pause, pause; // seconds
    uint32_t wall_kind, horde_tag, tower_tag;
} defence_def;

typedef struct defence defence;

// NULL for want of memory.
match *defence_create(const defence_def *def, match_host host);

// NULL if the match is none, or of another kind.
const defence *defence_of(const match *any);

// ---- Readings -----------------------------------------------------------------------------------------

typedef struct defence_standing {
    uint32_t funds, lives;
    uint32_t waves_begun, waves_held;
    uint32_t to_enter, on_map; // of the horde
    uint32_t kills, score;
    uint32_t pause_ticks; // left; 0 while a wave is on
    uint32_t breach_tick; // when the keep last lost a life, or 0
    bool may_call;
    uint32_t call_bonus;
} defence_standing;

typedef struct grid_cell {
    uint32_t column, row;
} grid_cell;

// A cell that has been built on.
typedef struct defence_work {
    grid_cell cell;
    uint32_t tower; // one more than an index into the def's, or 0 for a bare wall
    muster_wall_id wall;
    muster_unit_id crew; // the unit that shoots
} defence_work;

const defence_def *defence_rules(const defence *self);
defence_standing defence_read(const defence *self);
const defence_work *defence_works(const defence *self, uint32_t *count);
const defence_work *defence_work_at(const defence *self, muster_vec place); // or NULL
muster_vec defence_cell_centre(const defence_def *def, grid_cell cell);

// Waves count from 0.
uint32_t defence_wave_size(const defence_def *def, uint32_t wave, uint32_t kind);
bool defence_wave_uses(const defence_def *def, uint32_t wave, uint32_t entrance);

// ---- Previews. They keep their last answers, so a host may ask on every frame -------------------------

// What a command to build or to demolish would do.
typedef struct work_quote {
    muster_vec low, high; // the corners of its cells
    uint32_t cells;       // that would change
    uint32_t price;       // or the refund
    const char *refusal;  // in plain words, or NULL
} work_quote;

work_quote defence_quote(const defence *self, const muster_command *command);

// The shortest way on foot from an entrance to the keep. It takes no account of slow ground or of crowds.
typedef struct horde_way {
    muster_vec points[DEFENCE_MOST_WAY_POINTS];
    uint32_t count; // 0 if none was found
    float length;
} horde_way;

// One for each entrance: as things stand, or after a command to build or to demolish. They are valid until
// the next call of the same sort. NULL for want of memory.
const horde_way *defence_ways(const defence *self, const muster_command *after);

#endif

// The outlines of the icons.
#include "game/ui/icons.h"

#include "game/draw/shapes.h"
#include "game/draw/theme.h"

#define STROKE_WIDTH 1.7F
#define DOT_RADIUS 1.7F

enum { MOST_PARTS = 5, MOST_POINTS = 9 };

typedef enum part_kind {
    PART_NONE,
    PART_LINE,
    PART_LOOP,
    PART_FILL,
    PART_DISC,
    PART_ARC,
    PART_DOTS
} part_kind;

// A disc is its centre and {radius}. An arc is its centre, {radius, share of a turn} and its middle's
// direction.
typedef struct part {
    part_kind kind;
    int count;
    vec points[MOST_POINTS];
} part;

// clang-format off
static const part ICONS[ICON_COUNT][MOST_PARTS] = {
    [ICON_PLAY] = {{PART_FILL, 3, {{-4, -6}, {6, 0}, {-4, 6}}}},
    [ICON_PAUSE] = {{PART_FILL, 4, {{-5, -6}, {-1.5F, -6}, {-1.5F, 6}, {-5, 6}}},
                    {PART_FILL, 4, {{1.5F, -6}, {5, -6}, {5, 6}, {1.5F, 6}}}},
    [ICON_STEP] = {{PART_FILL, 3, {{-5, -6}, {3, 0}, {-5, 6}}}, {PART_LINE, 2, {{5, -5}, {5, 5}}}},
    [ICON_RESTART] = {{PART_ARC, 3, {{0, 0}, {5.5F, 0.84F}, {1, 0}}},
                      {PART_FILL, 3, {{-7, -6.5F}, {-1.5F, -1}, {-7, -1}}}},
    [ICON_MINUS] = {{PART_LINE, 2, {{-4.5F, 0}, {4.5F, 0}}}},
    [ICON_PLUS] = {{PART_LINE, 2, {{-4.5F, 0}, {4.5F, 0}}}, {PART_LINE, 2, {{0, -4.5F}, {0, 4.5F}}}},
    [ICON_CHECK] = {{PART_LINE, 3, {{-3.5F, 0}, {-1, 2.8F}, {3.8F, -2.8F}}}},
    [ICON_CLOSE] = {{PART_LINE, 2, {{-4, -4}, {4, 4}}}, {PART_LINE, 2, {{4, -4}, {-4, 4}}}},
    [ICON_DOWN] = {{PART_LINE, 3, {{-4, -1.5F}, {0, 2.5F}, {4, -1.5F}}}},
    [ICON_LEFT] = {{PART_LINE, 3, {{1.5F, -4}, {-2.5F, 0}, {1.5F, 4}}}},
    [ICON_RIGHT] = {{PART_LINE, 3, {{-1.5F, -4}, {2.5F, 0}, {-1.5F, 4}}}},
    [ICON_EDIT] = {{PART_LOOP, 5, {{-6, 6}, {-5, 2}, {3, -6}, {6, -3}, {-2, 5}}}},
    [ICON_POINTER] = {{PART_LOOP, 4, {{-4.5F, -6}, {5.5F, 1}, {0, 2}, {-3, 6.5F}}}},
    [ICON_AREA] = {{PART_LINE, 4, {{-6, -1.5F}, {-2, -4.5F}, {2, -1.5F}, {6, -4.5F}}},
                   {PART_LINE, 4, {{-6, 4.5F}, {-2, 1.5F}, {2, 4.5F}, {6, 1.5F}}}},
    [ICON_GOAL] = {{PART_LINE, 2, {{-4, -6}, {-4, 6.5F}}}, {PART_FILL, 3, {{-4, -6.5F}, {6.5F, -2.5F}, {-4, 1.5F}}}},
    [ICON_HAZARD] = {{PART_LOOP, 3, {{0, -6}, {6.5F, 5.5F}, {-6.5F, 5.5F}}}, {PART_LINE, 2, {{0, -0.5F}, {0, 2.5F}}}},
    [ICON_UP] = {{PART_LINE, 3, {{-4, 1.5F}, {0, -2.5F}, {4, 1.5F}}}},
    [ICON_ZONE] = {{PART_LINE, 3, {{-2.5F, -5.5F}, {-6, -5.5F}, {-6, 5.5F}}}, {PART_LINE, 3, {{2.5F, 5.5F}, {6, 5.5F}, {6, -5.5F}}},
                   {PART_DISC, 2, {{0, 0}, {2, 0}}}},
    [ICON_LINK] = {{PART_ARC, 3, {{0, 2}, {5.5F, 0.5F}, {0, -1}}}, {PART_DOTS, 2, {{-5.5F, 4}, {5.5F, 4}}}},
    [ICON_RECT] = {{PART_LOOP, 4, {{-6, -4.5F}, {6, -4.5F}, {6, 4.5F}, {-6, 4.5F}}}},
    [ICON_RING] = {{PART_ARC, 3, {{0, 0}, {5.8F, 1}, {1, 0}}}},
    [ICON_POLYGON] = {{PART_LOOP, 5, {{-1, -6}, {6, -2.5F}, {4, 5.5F}, {-4, 5}, {-6, -1.5F}}}},
    [ICON_UNDO] = {{PART_LINE, 6, {{-6, -2}, {3, -2}, {5.5F, 0}, {5.5F, 3}, {3, 5}, {-1, 5}}}, {PART_LINE, 3, {{-2.5F, -5.5F}, {-6, -2}, {-2.5F, 1.5F}}}},
    [ICON_REDO] = {{PART_LINE, 6, {{6, -2}, {-3, -2}, {-5.5F, 0}, {-5.5F, 3}, {-3, 5}, {1, 5}}}, {PART_LINE, 3, {{2.5F, -5.5F}, {6, -2}, {2.5F, 1.5F}}}},
    [ICON_FOLDER] = {{PART_LOOP, 6, {{-6.5F, -5}, {-2, -5}, {0, -3}, {6.5F, -3}, {6.5F, 5}, {-6.5F, 5}}}},
    [ICON_DIE] = {{PART_LOOP, 4, {{-6.5F, -6.5F}, {6.5F, -6.5F}, {6.5F, 6.5F}, {-6.5F, 6.5F}}},
                  {PART_DISC, 2, {{-3, -3}, {1.3F, 0}}}, {PART_DISC, 2, {{0, 0}, {1.3F, 0}}},
                  {PART_DISC, 2, {{3, 3}, {1.3F, 0}}}},
    [ICON_HELP] = {{PART_ARC, 3, {{0, -3}, {3.3F, 0.68F}, {0.55F, -0.83F}}},
                   {PART_LINE, 2, {{0.6F, 0.2F}, {0, 2}}},
                   {PART_DISC, 2, {{0, 5.6F}, {1.2F, 0}}}},
    [ICON_STOP] = {{PART_FILL, 4, {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}}},
    [ICON_HOLD] = {{PART_LOOP, 6, {{0, -6.5F}, {5.5F, -4.5F}, {4.5F, 2.5F}, {0, 6.5F}, {-4.5F, 2.5F}, {-5.5F, -4.5F}}}},
    [ICON_PATROL] = {{PART_LINE, 3, {{-6, -2.5F}, {6, -2.5F}, {2.5F, -6}}},
                     {PART_LINE, 3, {{6, 2.5F}, {-6, 2.5F}, {-2.5F, 6}}}},
    [ICON_FOLLOW] = {{PART_ARC, 3, {{0, 0}, {5.8F, 1}, {1, 0}}}, {PART_DISC, 2, {{0, 0}, {2.3F, 0}}}},
    [ICON_FIT] = {{PART_LINE, 3, {{-6, -2.5F}, {-6, -6}, {-2.5F, -6}}},
                  {PART_LINE, 3, {{6, -2.5F}, {6, -6}, {2.5F, -6}}},
                  {PART_LINE, 3, {{-6, 2.5F}, {-6, 6}, {-2.5F, 6}}},
                  {PART_LINE, 3, {{6, 2.5F}, {6, 6}, {2.5F, 6}}}},
    [ICON_SELECT_ALL] = {{PART_DISC, 2, {{-3.5F, -3.5F}, {2.6F, 0}}}, {PART_DISC, 2, {{3.5F, -3.5F}, {2.6F, 0}}},
                         {PART_DISC, 2, {{-3.5F, 3.5F}, {2.6F, 0}}}, {PART_DISC, 2, {{3.5F, 3.5F}, {2.6F, 0}}}},
    [ICON_PANEL] = {{PART_LOOP, 4, {{-6.5F, -5.5F}, {6.5F, -5.5F}, {6.5F, 5.5F}, {-6.5F, 5.5F}}},
                    {PART_LINE, 2, {{2, -5.5F}, {2, 5.5F}}}},
    [ICON_CAMERA] = {{PART_LOOP, 4, {{-6.5F, -3.5F}, {6.5F, -3.5F}, {6.5F, 5.5F}, {-6.5F, 5.5F}}},
                     {PART_LINE, 2, {{-2, -5.3F}, {2, -5.3F}}},
                     {PART_DISC, 2, {{0, 1}, {2.3F, 0}}}},
    [ICON_FULL_SCREEN] = {{PART_LINE, 3, {{1, -5.5F}, {5.5F, -5.5F}, {5.5F, -1}}},
                          {PART_LINE, 3, {{-1, 5.5F}, {-5.5F, 5.5F}, {-5.5F, 1}}},
                          {PART_LINE, 2, {{-5, 5}, {5, -5}}}},
    [ICON_LINE] = {{PART_DOTS, 4, {{-6.3F, 0}, {-2.1F, 0}, {2.1F, 0}, {6.3F, 0}}}},
    [ICON_COLUMN] = {{PART_DOTS, 4, {{0, -6.3F}, {0, -2.1F}, {0, 2.1F}, {0, 6.3F}}}},
    [ICON_WEDGE] = {{PART_DOTS, 5, {{0, -4.5F}, {-3, 0}, {3, 0}, {-6, 4.5F}, {6, 4.5F}}}},
    [ICON_BOX] = {{PART_DOTS, 9, {{-5, -5}, {0, -5}, {5, -5}, {-5, 0}, {0, 0}, {5, 0}, {-5, 5}, {0, 5}, {5, 5}}}},
    [ICON_CIRCLE] = {{PART_DOTS, 8, {{0, -6}, {4.2F, -4.2F}, {6, 0}, {4.2F, 4.2F}, {0, 6}, {-4.2F, 4.2F}, {-6, 0},
                                     {-4.2F, -4.2F}}}},
    [ICON_AUTHORED] = {{PART_DOTS, 4, {{0, -6}, {6, 0}, {0, 6}, {-6, 0}}}, {PART_DISC, 2, {{0, 0}, {2.8F, 0}}}},
    [ICON_COMPANIES] = {{PART_DOTS, 8, {{-7, -2}, {-3.4F, -2}, {-7, 2}, {-3.4F, 2}, {3.4F, -2}, {7, -2}, {3.4F, 2}, {7, 2}}}},
    [ICON_FREEZE] = {{PART_LINE, 2, {{0, -6}, {0, 6}}}, {PART_LINE, 2, {{-5.2F, -3}, {5.2F, 3}}},
                     {PART_LINE, 2, {{-5.2F, 3}, {5.2F, -3}}}},
    [ICON_JOIN] = {{PART_LINE, 2, {{-6.5F, 0}, {1, 0}}}, {PART_LINE, 3, {{-2, -3.2F}, {1.2F, 0}, {-2, 3.2F}}},
                   {PART_DOTS, 3, {{5.5F, -5}, {5.5F, 0}, {5.5F, 5}}}},
    [ICON_REMOVE] = {{PART_LINE, 2, {{-5.5F, -4}, {5.5F, -4}}}, {PART_LINE, 2, {{-1.5F, -6}, {1.5F, -6}}},
                     {PART_LINE, 4, {{-4, -4}, {-3.2F, 6}, {3.2F, 6}, {4, -4}}}},
    [ICON_BUILD] = {{PART_LOOP, 5, {{0, -6.5F}, {6, -1}, {6, 6}, {-6, 6}, {-6, -1}}}, {PART_LINE, 2, {{0, 2}, {0, 6}}}},
    [ICON_RANGE] = {{PART_DOTS, 6, {{0, -6}, {5.2F, -3}, {5.2F, 3}, {0, 6}, {-5.2F, 3}, {-5.2F, -3}}},
                    {PART_LINE, 2, {{-1.5F, 0}, {1.5F, 0}}}, {PART_LINE, 2, {{0, -1.5F}, {0, 1.5F}}}},
    [ICON_APPROACH] = {{PART_LINE, 2, {{-5, 5}, {0.5F, -0.5F}}}, {PART_LINE, 3, {{-3.5F, -0.8F}, {0.8F, -0.8F}, {0.8F, 3.5F}}},
                       {PART_DISC, 2, {{3.8F, -3.8F}, {2.4F, 0}}}},
    [ICON_ATTACK] = {{PART_LINE, 2, {{-6, 6}, {5.5F, -5.5F}}}, {PART_LINE, 2, {{6, 6}, {-5.5F, -5.5F}}},
                     {PART_LINE, 2, {{-5.8F, 1.8F}, {-1.8F, 5.8F}}}, {PART_LINE, 2, {{5.8F, 1.8F}, {1.8F, 5.8F}}}},
    [ICON_BRUSH] = {{PART_LINE, 2, {{6, -6}, {-0.5F, 0.5F}}}, {PART_FILL, 4, {{-3, 0}, {0, 3}, {-2, 6}, {-7, 6.5F}}}},
    [ICON_ERASER] = {{PART_LOOP, 5, {{1.5F, -6}, {6.5F, -1}, {0, 5.5F}, {-3, 5.5F}, {-6.5F, 2}}}, {PART_LINE, 2, {{-3, -1.5F}, {2, 3.5F}}}},
    [ICON_SHUTTLE] = {{PART_FILL, 4, {{-7.5F, 1}, {-2.5F, 1}, {-2.5F, 6}, {-7.5F, 6}}}, {PART_FILL, 4, {{2.5F, -6}, {7.5F, -6}, {7.5F, -1}, {2.5F, -1}}},
                      {PART_LINE, 3, {{-5, -2}, {-5, -3.5F}, {-0.5F, -3.5F}}}, {PART_LINE, 3, {{5, 2}, {5, 3.5F}, {0.5F, 3.5F}}}},
    [ICON_WITHIN] = {{PART_ARC, 3, {{1, 0}, {5.8F, 0.78F}, {1, 0}}}, {PART_LINE, 2, {{-7, 0}, {2, 0}}},
                     {PART_LINE, 3, {{-0.3F, -2.4F}, {2.2F, 0}, {-0.3F, 2.4F}}}},
    [ICON_MORE] = {{PART_DOTS, 3, {{-5, 0}, {0, 0}, {5, 0}}}},
    [ICON_MATCH] = {{PART_LINE, 2, {{-6, -3}, {2, -3}}}, {PART_LINE, 2, {{-6, 3}, {2, 3}}},
                    {PART_FILL, 3, {{1.5F, -6}, {7, -3}, {1.5F, 0}}}, {PART_FILL, 3, {{1.5F, 0}, {7, 3}, {1.5F, 6}}}},
    [ICON_RECORD] = {{PART_ARC, 3, {{0, 0}, {6.2F, 1}, {1, 0}}}, {PART_FILL, 3, {{-2, -3.2F}, {3.5F, 0}, {-2, 3.2F}}}},
    [ICON_MENU] = {{PART_LINE, 2, {{-5.5F, -4.5F}, {5.5F, -4.5F}}}, {PART_LINE, 2, {{-5.5F, 0}, {5.5F, 0}}},
                   {PART_LINE, 2, {{-5.5F, 4.5F}, {5.5F, 4.5F}}}},
    [ICON_SPLIT] = {{PART_LOOP, 4, {{-7, -5}, {-2, -5}, {-2, 5}, {-7, 5}}}, {PART_LOOP, 4, {{2, -5}, {7, -5}, {7, 5}, {2, 5}}}},
    [ICON_TIME_LINE] = {{PART_FILL, 3, {{0, -5}, {0, 5}, {-7.5F, 0}}}, {PART_FILL, 3, {{7, -5}, {7, 5}, {-0.5F, 0}}}},
    [ICON_STEP_BACK] = {{PART_FILL, 3, {{5, -6}, {-3, 0}, {5, 6}}}, {PART_LINE, 2, {{-5, -5}, {-5, 5}}}},
    [ICON_STAR] = {{PART_FILL, 3, {{0, -7.5F}, {4.6F, 6.5F}, {-2.8F, 1.2F}}}, {PART_FILL, 3, {{0, -7.5F}, {-4.6F, 6.5F}, {2.8F, 1.2F}}},
                   {PART_FILL, 3, {{-7.4F, -2.2F}, {7.4F, -2.2F}, {0, 3.2F}}}},
    [ICON_SOUND] = {{PART_FILL, 4, {{-6.5F, -2}, {0, -6}, {0, 6}, {-6.5F, 2}}}, {PART_ARC, 3, {{0, 0}, {5.5F, 0.25F}, {1, 0}}}},
};
// clang-format on

static void draw_part(canvas *target, vec centre, const part *piece, colour paint) {
    vec points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) points[i] = vec_add(centre, piece->points[i]);
    vec measure = piece->points[1];
    switch (piece->kind) {
    case PART_NONE: break;
    case PART_FILL: draw_convex(target, points, piece->count, paint); break;
    case PART_DISC: draw_disc(target, points[0], measure.x, paint); break;
    case PART_DOTS:
        for (int i = 0; i < piece->count; i++) draw_disc(target, points[i], DOT_RADIUS, paint);
        break;
    case PART_ARC:
        draw_arc(target, points[0], measure.x, STROKE_WIDTH, piece->points[2], measure.y, paint);
        break;
    case PART_LINE:
    case PART_LOOP:
        for (int i = piece->kind == PART_LOOP ? 0 : 1; i < piece->count; i++)
            draw_stroke(target, points[(i + piece->count - 1) % piece->count], points[i], STROKE_WIDTH,
                        paint);
        break;
    }
}

void draw_icon(canvas *target, vec centre, icon picture, colour paint) {
    for (int i = 0; i < MOST_PARTS; i++) draw_part(target, centre, &ICONS[picture][i], paint);
}

void draw_logo(canvas *target, vec centre, float size) {
    draw_disc(target, vec_advance(centre, (vec){0.25F, 0}, size), size * 0.24F, COLOUR_ACCENT);
    draw_disc(target, vec_advance(centre, (vec){-0.24F, -0.28F}, size), size * 0.2F, group_colour(0));
    draw_disc(target, vec_advance(centre, (vec){-0.24F, 0.28F}, size), size * 0.2F, group_colour(0));
}

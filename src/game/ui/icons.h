// Icons, drawn from strokes so that they are sharp at any scale.
#ifndef GAME_UI_ICONS_H
#define GAME_UI_ICONS_H

#include "game/draw/canvas.h"

typedef enum icon {
    ICON_NONE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_STEP,
    ICON_RESTART,
    ICON_MINUS,
    ICON_PLUS,
    ICON_CHECK,
    ICON_CLOSE,
    ICON_DOWN,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_HELP,
    ICON_STOP,
    ICON_HOLD,
    ICON_PATROL,
    ICON_FOLLOW,
    ICON_FIT,
    ICON_SELECT_ALL,
    ICON_PANEL,
    ICON_CAMERA,
    ICON_FULL_SCREEN,
    ICON_LINE,
    ICON_COLUMN,
    ICON_WEDGE,
    ICON_BOX,
    ICON_CIRCLE,
    ICON_AUTHORED,
    ICON_COMPANIES,
    ICON_FREEZE,
    ICON_JOIN,
    ICON_REMOVE,
    ICON_BUILD,
    ICON_RANGE,
    ICON_APPROACH,
    ICON_ATTACK,
    ICON_BRUSH,
    ICON_ERASER,
    ICON_SHUTTLE,
    ICON_WITHIN,
    ICON_MORE,
    ICON_MATCH,
    ICON_RECORD,
    ICON_MENU,
    ICON_SPLIT,
    ICON_TIME_LINE,
    ICON_STEP_BACK,
    ICON_STAR,
    ICON_SOUND,
    ICON_EDIT,
    ICON_DIE,
    ICON_POINTER,
    ICON_AREA,
    ICON_ZONE,
    ICON_GOAL,
    ICON_HAZARD,
    ICON_UP,
    ICON_LINK,
    ICON_RECT,
    ICON_RING,
    ICON_POLYGON,
    ICON_UNDO,
    ICON_REDO,
    ICON_FOLDER,
    ICON_COUNT,
} icon;

// About 14 points across.
void draw_icon(canvas *target, vec centre, icon picture, colour paint);

// Three units in a wedge.
void draw_logo(canvas *target, vec centre, float size);

#endif

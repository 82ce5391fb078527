// Lays the rows. Ranks break where the ribbon bends or narrows.
#include "sim/route/rows.h"

#include "sim/route/flow_around.h"

enum { LEAST_FILES = 4, POSITIONS_PER_MEMBER = 512 };

// Whether the edges keep their direction for a few rows or half the width, before a section and after it.
static bool runs_straight(const Ribbon *ribbon, const Section *sections, uint32_t index) {
    const Section *own = &sections[index];
    float width = own->edge[RIGHT] - own->edge[LEFT],
          look = greater(width / 2, LEAST_FILES * rows_pitch(ribbon));
    for (int step = -1; step <= 1; step += 2)
        for (uint32_t i = index + (uint32_t)step;
             i < ribbon->sections.count && fabsf(sections[i - (uint32_t)step].left - own->left) < look;
             i += (uint32_t)step) {
            float run = fabsf(sections[i].left - own->left),
                  narrowing = (float)step * (width - sections[i].edge[RIGHT] + sections[i].edge[LEFT]);
            if (fabsf(cross(sections[i].across, own->across)) > STEEPEST / 4 ||
                narrowing > STEEPEST / 4 * run)
                return false;
        }
    return true;
}

static Row row_at(const Ribbon *ribbon, const Section *sections, uint32_t section, float left) {
    const Section *to = &sections[section], *from = section ? to - 1 : to;
    float share = from->left > to->left ? clamp((from->left - left) / (from->left - to->left), 0, 1) : 0;
    Vec across = normalized(mix(from->across, to->across, share));
    Vec at = add_scaled(mix(from->at, to->at, share), right_of(across),
                        left - (from->left + share * (to->left - from->left)));
    float low = from->edge[LEFT] + share * (to->edge[LEFT] - from->edge[LEFT]),
          width = from->edge[RIGHT] + share * (to->edge[RIGHT] - from->edge[RIGHT]) - low;
    float files = floorf(lesser(1.5f + width / (PITCH_RADII * ribbon->radius), (float)ribbon->files));
    bool has_ranks =
        files >= clamp((float)ribbon->files, 2, LEAST_FILES) && runs_straight(ribbon, sections, section);
    return (Row){add_scaled(at, across, low),     across, has_ranks ? width / (files - 1) : 0, left,
                 has_ranks ? (uint32_t)files : 0, section};
}

void rows_lay(Ribbons *ribbons, Memory *memory, Ribbon *ribbon) {
    const Section *sections = ribbon_sections(ribbons, ribbon);
    float widest = 0, pitch = rows_pitch(ribbon);
    for (uint32_t i = 0; i < ribbon->sections.count; i++)
        widest = greater(widest, sections[i].edge[RIGHT] - sections[i].edge[LEFT]);
    uint32_t files = (uint32_t)(1.5f + widest / pitch), behind = ribbon->members / files / 2;
    Span rows = {ribbons->rows.count,
                 behind + (uint32_t)lesser(sections[0].left / pitch,
                                           POSITIONS_PER_MEMBER * (float)ribbon->members / (float)files)};
    ribbon->first_position = ribbons->positions.count;
    if (!array_reserve(memory, &ribbons->rows, (size_t)rows.first + rows.count) ||
        !array_resize(memory, &ribbons->positions, ribbon->first_position + (size_t)rows.count * files, 0xff))
        return;
    ribbon->rows = rows;
    ribbon->rows_behind = behind;
    ribbon->files = files;
    for (uint32_t row = 0, section = 0; row < rows.count; row++) {
        float left = sections[0].left - ((float)row - (float)behind) * pitch;
        while (section + 1 < ribbon->sections.count && sections[section].left > left) section++;
        ribbons->rows.at[ribbons->rows.count++] = row_at(ribbon, sections, section, left);
    }
}

float rows_shift(const Walls *walls, const Ribbon *ribbon, const Row *row, uint32_t file) {
    Vec way = scale(right_of(row->across), -1);
    float shift =
        ribbon->largest_obstacle > 0
            ? flow_around_shift(walls, ribbon_stepper(ribbon, ribbon->radius), row_point(row, file, 0), way)
            : 0;
    return walls_fit(walls, row_point(row, file, shift), ribbon->radius) ? shift : FAR_AWAY;
}

void rows_forget_shifts(Ribbons *ribbons) {
    if (ribbons->positions.count)
        memset(ribbons->positions.at, 0xff, ribbons->positions.count * sizeof(Position));
}

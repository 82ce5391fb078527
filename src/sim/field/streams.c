// Runs a survey, and floods its flows into streams.
#include "sim/field/flows.h"

// The work of a survey is counted in units. In a large crowd it does a share on each tick: a fixed one, or
// more if it would else not be done before the next.
enum { FLOW_WORK = 3, WORK_A_TICK = 16384, MOST_TICKS = 24 };

static void flood_flow(Field *field, uint32_t flow) {
    field->flows.at[flow].found = field->found.count;
    field->flooded.at[field->flooded.count++] = flow;
}

static void flood_around(Field *field, uint32_t middle) {
    const Flow *flows = field->flows.at, *seed = &flows[field->flooded.at[0]];
    for (uint32_t row = middle - CELL_ROW; row != middle + 2 * CELL_ROW; row += CELL_ROW)
        for (uint32_t cell = row - 1; cell != row + 2; cell++)
            for (uint32_t flow = *flows_bucket(field, cell); flow != NONE; flow = flows[flow].next)
                if (((flows[flow].found == FLOW_COUNTED) & (flows[flow].cell == cell)) &&
                    flow_goes_like(&flows[flow], seed->velocity_sum, seed->top_speed))
                    flood_flow(field, flow);
}

static Stream measure_stream(const Field *field) {
    const Flow *seed = &field->flows.at[field->flooded.at[0]];
    Stream stream = {.top_speed = seed->top_speed, .layer = cell_layer(seed->cell)};
    for (uint32_t i = 0; i < field->flooded.count; i++) {
        const Flow *flow = &field->flows.at[field->flooded.at[i]];
        float share = (float)flow->count / (float)(stream.count += flow->count);
        stream.at = mix(stream.at, flow_middle(flow), share);
        stream.velocity = mix(stream.velocity, flow_velocity(flow), share);
        stream.sight += share * (flow->sight_sum / (float)flow->count - stream.sight);
        stream.area += flow->area;
        stream.gated += flow->gated;
    }
    for (uint32_t i = 0; i < field->flooded.count; i++) {
        const Flow *flow = &field->flows.at[field->flooded.at[i]];
        Vec offset = sub(flow_middle(flow), stream.at);
        float share = (float)flow->count / (float)stream.count;
        stream.unit = dot(offset, stream.velocity) >= 0 || !i ? flow->unit : stream.unit;
        stream.xx += share * offset.x * offset.x;
        stream.xy += share * offset.x * offset.y;
        stream.yy += share * offset.y * offset.y;
    }
    return stream;
}

static bool publish(Field *field, Memory *memory) {
    if (!array_copy(memory, &field->streams, &field->found)) return false;
    for (uint32_t i = 0; i < field->flows.count; i++) {
        field->flows.at[i].stream = field->flows.at[i].found;
        field->flows.at[i].found = FLOW_STALE;
    }
    array_trim(memory, &field->streams, 0);
    array_trim(memory, &field->found, 0);
    field->found.count = 0;
    field->now.survey.stage = SURVEY_DONE;
    return true;
}

// Looks around at most that many flows. False for want of memory.
static bool flood(Field *field, Memory *memory, uint32_t most) {
    SurveyState *survey = &field->now.survey;
    if (!field->flooded.count && field->flooded.capacity != field->flows.capacity)
        array_release(memory, &field->flooded);
    if (!array_reserve(memory, &field->flooded, field->flows.capacity)) return false;
    for (;;) {
        for (; survey->spread < field->flooded.count; most--) {
            if (!most) return true;
            flood_around(field, field->flows.at[field->flooded.at[survey->spread++]].cell);
        }
        if (field->flooded.count && !array_push(memory, &field->found, measure_stream(field))) return false;
        survey->spread = field->flooded.count = 0;
        while (survey->next < field->flows.count && field->flows.at[survey->next].found != FLOW_COUNTED)
            survey->next++;
        if (survey->next == field->flows.count) break;
        flood_flow(field, survey->next);
    }
    return publish(field, memory);
}

static void begin_stage(Field *field, SurveyStage stage) {
    field->now.survey.stage = stage;
    field->now.survey.next = field->now.survey.spread = field->flooded.count = field->found.count = 0;
}

void field_begin_survey(Field *field, const Units *units) {
    bool at_once = units->now.longest_stride == 1;
    if (!at_once && field->now.survey.stage != SURVEY_DONE) return;
    if (at_once) flows_clear(field);
    array_trim(units->memory, &field->flows, units->awake.count / 4);
    bool is_ready =
        units->awake.count && flows_fit_cells(field, units) && (!at_once || flows_count_awake(field, units));
    if (!is_ready) flows_clear(field);
    begin_stage(field, at_once || !is_ready ? SURVEY_FLOODS : SURVEY_GATHERS);
}

// Takes from the work that is left for this tick. False for want of memory.
static bool gather(Field *field, const Units *units, uint32_t *work) {
    SurveyState *survey = &field->now.survey;
    uint32_t first = survey->next, left = field->flow_of.count - first, rows = left < *work ? left : *work;
    *work -= rows;
    survey->next += rows;
    if (!flows_count_rows(field, units, first, survey->next)) return false;
    if (rows < left) return true;
    flows_drop_stale(field);
    begin_stage(field, SURVEY_FLOODS);
    return true;
}

bool field_survey(Field *field, const Units *units) {
    SurveyState *survey = &field->now.survey;
    if (survey->stage == SURVEY_DONE) return false;
    uint32_t work = (field->flow_of.count + FLOW_WORK * field->flows.count) / MOST_TICKS;
    work = units->now.longest_stride == 1 ? UINT32_MAX : work < WORK_A_TICK ? WORK_A_TICK : work;
    if ((survey->stage == SURVEY_GATHERS && !gather(field, units, &work)) ||
        (survey->stage == SURVEY_FLOODS && !flood(field, units->memory, work / FLOW_WORK))) {
        flows_clear(field);
        begin_stage(field, SURVEY_DONE);
    }
    if (survey->stage == SURVEY_DONE) survey->done_tick = units->now.tick;
    return survey->stage == SURVEY_DONE;
}

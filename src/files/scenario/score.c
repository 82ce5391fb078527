// The figures by which runs are compared.
#include "files/scenario/score.h"

const score_figure_info SCORE_FIGURES[SCORE_FIGURE_COUNT] = {
    [SCORE_ARRIVED] = {"arrived", "arrived", "", 0},
    [SCORE_STALLED] = {"stalled", "stalled", "", 0},
    [SCORE_LAST_ARRIVAL] = {"last_arrival", "last arrival", "s", 1},
    [SCORE_WALKED] = {"walked", "walked", "", 0},
    [SCORE_REVERSALS] = {"reversals", "reversals", "", 2},
    [SCORE_OVERLAP] = {"overlap", "overlap", "", 1},
    [SCORE_TICK_MS] = {"tick_ms", "tick", "ms", 3},
};

void score_put(json_writer *out, const score *result, score_figure end) {
    json_put_whole(out, "sent", result->sent);
    for (score_figure figure = 0; figure < end; figure++) {
        const score_figure_info *info = &SCORE_FIGURES[figure];
        if (result->figures[figure] < 0)
            json_put_text(out, info->key, NULL);
        else if (figure < SCORE_FIRST_MEASURE)
            json_put_whole(out, info->key, (uint32_t)result->figures[figure]);
        else
            json_put_rounded(out, info->key, result->figures[figure], info->decimals + SCORE_FILE_DECIMALS);
    }
    if (!result->battle.is_battle) return;
    json_put_whole(out, "losses", result->battle.losses);
    json_put_whole(out, "enemy_losses", result->battle.enemy_losses);
    if (result->battle.has_winner)
        json_put_whole(out, "winner", result->battle.winner);
    else
        json_put_text(out, "winner", NULL);
}

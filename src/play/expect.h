// Judges a session against its scenario's `expect`.
#ifndef PLAY_EXPECT_H
#define PLAY_EXPECT_H

#include "play/session.h"

// True if all of it holds on the present tick. Each part that does not is added to `failures`.
bool expect_judge(const session *play, problem_list *failures);

// The limits on the score, which a session does not keep itself.
bool expect_has_limits(const scenario_expect *expect);
void expect_judge_score(const scenario_expect *expect, const score *result, problem_list *failures);

#endif

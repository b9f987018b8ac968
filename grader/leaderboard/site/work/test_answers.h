// The site's side of the editor's Test. The first two answer in JSON: `test` names the test, and
// `markup` says how it stands. Once it has run, `marks` lists the lines that it has a word for.

#pragma once

#include "grader/leaderboard/site/visit.h"
#include "grader/leaderboard/site/work/test_bench.h"

namespace okk {

HttpResponse StartTest(const Visit& visit, TestBench& bench);
HttpResponse ShowTest(const Visit& visit, TestBench& bench);
HttpResponse ShowTestProfile(const Visit& visit, TestBench& bench);

int64_t TestsLeft(const Visit& visit, TestBench& bench);

}  // namespace okk

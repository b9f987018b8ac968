load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "close",
    srcs = ["close.cc"],
    hdrs = ["close.h"],
    deps = [
        ":contest",
        ":fingerprint",
        ":judging",
        ":rejudge",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:editions",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:queue",
    ],
)

okk_library(
    name = "contest",
    srcs = ["contest.cc"],
    hdrs = ["contest.h"],
    deps = [
        "//base:arithmetic",
        "//base:files",
        "//base:usage_error",
        "//device_model:devices",
        "//grader/leaderboard/terms",
        "//grader/leaderboard/terms:settings",
        "//testcases:problems",
        "//testcases/framework:instance",
        "//testcases/framework:problem",
        "//testcases/framework:rules",
        "//testcases/framework/folder:problem_folder",
        "//third_party:fmt",
        "//third_party:toml",
    ],
)

okk_library(
    name = "fingerprint",
    srcs = ["fingerprint.cc"],
    hdrs = ["fingerprint.h"],
    deps = [
        ":contest",
        "//device_model:devices",
        "//grader/judge:judging_terms",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:digest",
        "//grader/leaderboard/store:editions",
        "//grader/leaderboard/store:runs",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "judging",
    srcs = ["judging.cc"],
    hdrs = ["judging.h"],
    deps = [
        ":contest",
        ":fingerprint",
        ":standings",
        "//grader/judge",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:editions",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:shipped",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:team_name",
        "//grader/leaderboard/store:teams",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "rejudge",
    srcs = ["rejudge.cc"],
    hdrs = ["rejudge.h"],
    deps = [
        ":contest",
        ":fingerprint",
        ":judging",
        ":standings",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:contenders",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:runs",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "standings",
    srcs = ["standings.cc"],
    hdrs = ["standings.h"],
    deps = [
        ":contest",
        ":fingerprint",
        ":scores",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:editions",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:shipped",
        "//grader/leaderboard/store:teams",
    ],
)

okk_library(
    name = "lead_history",
    srcs = ["lead_history.cc"],
    hdrs = ["lead_history.h"],
    deps = [
        ":standings",
        "//grader/leaderboard/store:extensions",
    ],
)

okk_library(
    name = "test_pages",
    testonly = True,
    hdrs = ["test_pages.h"],
)

okk_library(
    name = "test_board",
    testonly = True,
    srcs = ["test_board.cc"],
    hdrs = ["test_board.h"],
    deps = [
        "//base:files",
        "//grader/judge",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:editions",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:teams",
        "//grader/leaderboard/terms",
        "//testcases:problems",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "scores",
    srcs = ["scores.cc"],
    hdrs = ["scores.h"],
    deps = [
        "//grader/leaderboard/store:contenders",
        "//grader/leaderboard/store:editions",
        "//grader/leaderboard/terms",
    ],
)

okk_library(
    name = "access",
    srcs = ["access.cc"],
    hdrs = ["access.h"],
    deps = [
        ":contest",
        "//base:usage_error",
    ],
)

okk_library(
    name = "entry",
    srcs = ["entry.cc"],
    hdrs = ["entry.h"],
    deps = [
        ":access",
        ":contest",
        ":fingerprint",
        ":scores",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:digest",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:team_name",
        "//grader/leaderboard/store:teams",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "decisions",
    srcs = ["decisions.cc"],
    hdrs = ["decisions.h"],
    deps = [
        ":fingerprint",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:announcements",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:teams",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "board_test",
    size = "medium",
    srcs = [
        "board_test.cc",
        "copies_test.cc",
        "course_test.cc",
        "lead_history_test.cc",
        "scores_test.cc",
    ],
    deps = [
        ":close",
        ":contest",
        ":entry",
        ":fingerprint",
        ":judging",
        ":lead_history",
        ":rejudge",
        ":standings",
        ":test_board",
        ":test_pages",
        "//grader/leaderboard/copies:search",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/store:announcements",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:copies",
        "//grader/leaderboard/store:corrections",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:schema",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "close_test",
    size = "medium",
    deps = [
        ":close",
        ":fingerprint",
        ":rejudge",
        ":test_board",
        ":test_pages",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/site/work:intake",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:schema",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "released_board_test",
    data = [
        "testdata/released_board.sql",
        "testdata/released_board_answers.jsonl",
    ],
    deps = [
        ":close",
        ":fingerprint",
        ":rejudge",
        ":test_board",
        "//base:files",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:corrections",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/views:answer",
        "//grader/leaderboard/views:investigation",
        "//third_party:json",
    ],
)

okk_test(
    name = "commands_test",
    size = "medium",
    srcs = [
        "commands_test.cc",
        "organiser_test.cc",
    ],
    deps = [
        ":test_board",
        "//base:files",
        "//grader/leaderboard/server:client",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/store:submissions",
        "//tests:run_grader",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_unit()

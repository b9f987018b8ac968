load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "client",
    srcs = ["client.cc"],
    hdrs = ["client.h"],
    deps = [
        "//grader/judge",
        "//grader/leaderboard/http:send",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site/reading:handout",
        "//grader/leaderboard/site/work:intake",
        "//grader/leaderboard/store:runs",
        "//grader/report:terminal",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_library(
    name = "queue_judge",
    srcs = ["queue_judge.cc"],
    hdrs = ["queue_judge.h"],
    deps = [
        "//grader/leaderboard:close",
        "//grader/leaderboard:judging",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:schema",
        "//grader/report:terminal",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_library(
    name = "site",
    srcs = ["site.cc"],
    hdrs = ["site.h"],
    deps = [
        ":open_boards",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard/http:server",
        "//grader/leaderboard/site:account",
        "//grader/leaderboard/site:assets",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:identity",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site/board:routes",
        "//grader/leaderboard/site/jury:routes",
        "//grader/leaderboard/site/reading:routes",
        "//grader/leaderboard/site/work:routes",
    ],
)

okk_library(
    name = "open_boards",
    srcs = ["open_boards.cc"],
    hdrs = ["open_boards.h"],
    deps = [
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:schema",
    ],
)

okk_test(
    name = "server_test",
    deps = [
        ":client",
        ":site",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/http:raw_connection",
        "//grader/leaderboard/site/work:intake",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:schema",
        "//third_party:fmt",
    ],
)

okk_unit()

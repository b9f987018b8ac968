load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "client",
    srcs = ["client.cc"],
    hdrs = ["client.h"],
    deps = [
        ":handout",
        ":intake",
        ":site",
        "//grader/judge",
        "//grader/leaderboard/http:send",
        "//grader/leaderboard/store:runs",
        "//grader/report:terminal",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_library(
    name = "intake",
    srcs = ["intake.cc"],
    hdrs = ["intake.h"],
    deps = [
        "//grader/judge",
        "//grader/leaderboard:access",
        "//grader/leaderboard:contest",
        "//grader/leaderboard:entry",
        "//grader/leaderboard/http:message",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:teams",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:wording",
        "//third_party:fmt",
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
        ":handout",
        ":intake",
        ":open_boards",
        ":recent_rankings",
        ":responses",
        "//grader/leaderboard:entry",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard/http:server",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:team_name",
        "//grader/leaderboard/views:answer",
        "//grader/leaderboard/views:csv",
        "//grader/leaderboard/views:investigation",
        "//grader/leaderboard/views:wording",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "responses",
    srcs = ["responses.cc"],
    hdrs = ["responses.h"],
    data = [
        "forms.html",
        "navigation.html",
    ],
    deps = [
        "//grader/leaderboard/http:message",
        "//grader/report:document_page",
        "//grader/report:markup_template",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "recent_rankings",
    srcs = ["recent_rankings.cc"],
    hdrs = ["recent_rankings.h"],
    deps = ["//grader/leaderboard/http:message"],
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
        ":intake",
        ":site",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/http:raw_connection",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:runs",
        "//grader/leaderboard/store:schema",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "handout",
    srcs = ["handout.cc"],
    hdrs = ["handout.h"],
    deps = [
        "//grader/leaderboard:access",
        "//testcases/framework:problem",
        "//third_party:json",
    ],
)

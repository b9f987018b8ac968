load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "board_options",
    srcs = ["board_options.cc"],
    hdrs = ["board_options.h"],
    deps = [
        "//grader/cli:command",
        "//grader/cli:grading_options",
        "//grader/leaderboard:close",
        "//grader/leaderboard:judging",
        "//grader/leaderboard/server:client",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:schema",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "commands",
    srcs = glob([
        "*_command.cc",
        "*_commands.cc",
    ]),
    hdrs = ["commands.h"],
    deps = [
        ":board_options",
        "//base:files",
        "//grader/cli:command",
        "//grader/cli:grading_options",
        "//grader/cli:help",
        "//grader/leaderboard:close",
        "//grader/leaderboard:decisions",
        "//grader/leaderboard:entry",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard:rejudge",
        "//grader/leaderboard/server:queue_judge",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/store:activity",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:announcements",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:corrections",
        "//grader/leaderboard/store:roster",
        "//grader/leaderboard/store:site_keys",
        "//grader/leaderboard/store:teams",
        "//grader/leaderboard/views:answer",
        "//grader/leaderboard/views:csv",
        "//grader/leaderboard/views:data",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:folders",
        "//grader/leaderboard/views:gradebook",
        "//grader/leaderboard/views:investigation",
        "//grader/leaderboard/views:ranking_document",
        "//grader/leaderboard/views:wording",
        "//third_party:fmt",
    ],
)

okk_unit()

load("//third_party:cc.bzl", "okk_library", "okk_test")

okk_test(
    name = "board_test",
    size = "medium",
    data = ["board_test.js"],
    tags = [
        "browser",
        "local",
        "manual",
    ],
    deps = [
        ":run_chromium",
        "//base:files",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/store:contenders",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:teams",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "run_chromium",
    testonly = True,
    srcs = ["run_chromium.cc"],
    hdrs = ["run_chromium.h"],
    deps = [
        "//base:files",
        "//third_party:fmt",
        "//third_party:gtest",
    ],
)

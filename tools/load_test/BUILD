load("//third_party:cc.bzl", "okk_binary")

# It needs nginx and openssl, and runs for over ten minutes.
okk_binary(
    name = "load_test",
    testonly = True,
    srcs = [
        "main.cc",
        "proxy.cc",
        "proxy.h",
        "workload.cc",
        "workload.h",
    ],
    data = ["//grader/leaderboard/service:nginx.conf"],
    tags = ["manual"],
    deps = [
        "//base:files",
        "//base:tasks",
        "//base:usage_error",
        "//grader/cli:program",
        "//grader/judge",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/http:server",
        "//grader/leaderboard/server:client",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:teams",
        "//tests:run_grader",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

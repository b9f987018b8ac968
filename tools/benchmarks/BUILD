load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "command_benchmark",
    srcs = ["command_benchmark.cc"],
    deps = [
        "//base:parallel",
        "//device_model/bm1684/execute",
        "//third_party:benchmark",
    ],
)

okk_binary(
    name = "control_cpu_benchmark",
    testonly = True,
    srcs = ["control_cpu_benchmark.cc"],
    deps = [
        "//device_model:verdict",
        "//device_model/control_cpu",
        "//device_model/control_cpu/compiler:compile_for_test",
        "//third_party:benchmark",
    ],
)

okk_binary(
    name = "scaling_benchmark",
    testonly = True,
    srcs = ["scaling_benchmark.cc"],
    deps = [
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/http:url",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/store:site_keys",
        "//grader/leaderboard/views:answer",
        "//grader/leaderboard/views:investigation",
        "//testcases:problems",
        "//tests:run_grader",
        "//third_party:fmt",
    ],
)

okk_binary(
    name = "slow_peers_benchmark",
    testonly = True,
    srcs = ["slow_peers_benchmark.cc"],
    deps = [
        "//base:arithmetic",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/http:raw_connection",
        "//grader/leaderboard/http:send",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/store:schema",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_binary(
    name = "runaway_benchmark",
    srcs = ["runaway_benchmark.cc"],
    data = ["//tests/fair_play:kernels"],
    deps = [
        "//base:files",
        "//base:tasks",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

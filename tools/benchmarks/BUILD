load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "command_benchmark",
    srcs = ["command_benchmark.cc"],
    deps = [
        "//device_model/bm1684/execute",
        "//third_party:benchmark",
    ],
)

okk_binary(
    name = "grade_benchmark",
    srcs = ["grade_benchmark.cc"],
    # The floor must be as low as this machine allows.
    copts = [
        "-O3",
        "-march=native",
    ],
    deps = [
        "//base:files",
        "//base:pages",
        "//testcases:problems",
        "//tests:run_grader",
        "//third_party:fmt",
        "//third_party:openblas",
        "//third_party:threads",
    ],
)

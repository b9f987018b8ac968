load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "copies_study",
    srcs = [
        "disguises.cc",
        "disguises.h",
        "main.cc",
    ],
    tags = ["manual"],
    deps = [
        "//base:encoding",
        "//base:files",
        "//base:usage_error",
        "//device_model/control_cpu/source:tokens",
        "//grader/cli:grading_options",
        "//grader/cli:program",
        "//grader/judge",
        "//grader/leaderboard/copies:similarity",
        "//third_party:fmt",
    ],
)

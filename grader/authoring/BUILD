"""What the author of a problem needs."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "answers",
    srcs = ["answers.cc"],
    hdrs = ["answers.h"],
    deps = [
        "//testcases/framework:instance",
        "//testcases/framework:npy",
        "//testcases/framework:rounding",
    ],
)

okk_library(
    name = "planted_faults",
    srcs = ["planted_faults.cc"],
    hdrs = ["planted_faults.h"],
    deps = [
        ":answers",
        "//base:arithmetic",
        "//testcases/framework:instance",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "problem_check",
    srcs = ["problem_check.cc"],
    hdrs = ["problem_check.h"],
    deps = [
        ":answers",
        ":planted_faults",
        "//base:usage_error",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_unit()

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "phrases",
    srcs = ["phrases.cc"],
    hdrs = ["phrases.h"],
    deps = [
        "//base:encoding",
        "//device_model/control_cpu/source",
        "//device_model/control_cpu/source:tokens",
        "//third_party:xxhash",
    ],
)

okk_library(
    name = "search",
    srcs = ["search.cc"],
    hdrs = ["search.h"],
    deps = [
        ":similarity",
        "//base:tasks",
        "//grader/leaderboard:judging",
        "//grader/leaderboard:standings",
        "//grader/leaderboard/store:runs",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "similarity",
    srcs = ["similarity.cc"],
    hdrs = ["similarity.h"],
    deps = [
        ":phrases",
        ":trace",
        "//third_party:xxhash",
    ],
)

okk_library(
    name = "trace",
    srcs = ["trace.cc"],
    hdrs = ["trace.h"],
    deps = [
        "//base:usage_error",
        "//grader/judge",
        "//testcases/framework:instance",
        "//third_party:fmt",
    ],
)

okk_unit()

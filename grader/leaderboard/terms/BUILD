load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "time_zone",
    srcs = ["time_zone.cc"],
    hdrs = ["time_zone.h"],
    deps = [
        "//base:usage_error",
        "//third_party:cctz",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "terms",
    srcs = ["terms.cc"],
    hdrs = ["terms.h"],
    deps = [
        ":time_zone",
        "//device_model/timeline",
    ],
)

okk_library(
    name = "settings",
    srcs = ["settings.cc"],
    hdrs = ["settings.h"],
    deps = [
        ":terms",
        "//base:usage_error",
        "//third_party:fmt",
        "//third_party:toml",
    ],
)

okk_unit()

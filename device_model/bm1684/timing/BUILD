load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//device_model/bm1684:__subpackages__"])

okk_library(
    name = "timing",
    srcs = [
        "clock.cc",
        "cost.cc",
        "timer.cc",
        "timing.cc",
    ],
    hdrs = [
        "clock.h",
        "cost.h",
        "timer.h",
        "timing.h",
    ],
    deps = [
        "//device_model/bm1684:command",
        "//device_model/timeline",
        "//device_model/timeline:parameters",
    ],
)

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model/bm1684:__subpackages__"])

okk_library(
    name = "clock",
    srcs = ["clock.cc"],
    hdrs = [
        "clock.h",
        "trace.h",
    ],
    deps = [
        ":demand",
        ":parameters",
    ],
)

okk_library(
    name = "demand",
    srcs = [
        "bdc_demand.cc",
        "demand.cc",
        "gdma_demand.cc",
    ],
    hdrs = ["demand.h"],
    deps = [
        ":parameters",
        "//device_model/bm1684:command",
    ],
)

okk_library(
    name = "fit",
    srcs = ["fit.cc"],
    hdrs = ["fit.h"],
    visibility = ["//tools/fit:__pkg__"],
    deps = [
        ":clock",
        ":parameters",
        "//third_party:minpack",
    ],
)

okk_library(
    name = "parameters",
    srcs = ["timing.cc"],
    hdrs = ["timing.h"],
    deps = [
        "//device_model:host_clock",
        "//device_model/timeline:parameters",
    ],
)

okk_library(
    name = "timing",
    srcs = [
        "event_details.cc",
        "losses.cc",
        "recollection.cc",
        "timer.cc",
    ],
    hdrs = [
        "event_details.h",
        "losses.h",
        "recollection.h",
        "timer.h",
    ],
    deps = [
        ":clock",
        ":demand",
        "//device_model/bm1684:command",
        "//device_model/timeline",
        "//device_model/timeline:bank_conflicts",
        "//device_model/timeline:traffic",
    ],
)

okk_test(
    name = "timing_test",
    srcs = [
        "fit_test.cc",
        "timing_test.cc",
    ],
    deps = [
        ":clock",
        ":fit",
        ":timing",
    ],
)

okk_unit()

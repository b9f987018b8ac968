load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "calibration",
    srcs = [
        "calibration.cc",
        "measurements.cc",
    ],
    hdrs = [
        "calibration.h",
        "measurements.h",
    ],
    deps = [
        "//base:csv",
        "//base:files",
        "//base:tasks",
        "//base:usage_error",
        "//device_model:host_clock",
        "//device_model:host_fault",
        "//grader/judge",
        "//testcases:problems",
        "//testcases/framework:problem",
        "//testcases/framework:shape_text",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "calibration_report",
    srcs = ["calibration_report.cc"],
    hdrs = ["calibration_report.h"],
    deps = [
        ":calibration",
        "//grader/report:json",
        "//grader/report:plot",
        "//grader/report:table",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_unit()

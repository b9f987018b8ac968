load("//third_party:cc.bzl", "okk_binary", "okk_library")

package(default_visibility = ["//grader:__subpackages__"])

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
        "//device_model/host:files",
        "//device_model/host:usage_error",
        "//grader/judge",
        "//grader/judge:tasks",
        "//testcases:problems",
        "//testcases:shape_text",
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
        "//grader/report:table",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_binary(
    name = "fit",
    srcs = ["fit_main.cc"],
    deps = [
        ":calibration_report",
        "//device_model/bm1684",
        "//device_model/bm1684/timing:fit",
        "//device_model/host:files",
        "//device_model/host:usage_error",
        "//grader/cli:calibration_options",
        "//grader/cli:grading_options",
        "//grader/cli:program",
        "//grader/judge:tasks",
        "//testcases:instance",
        "//third_party:fmt",
    ],
)

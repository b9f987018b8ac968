load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "fit",
    srcs = ["fit_main.cc"],
    deps = [
        "//base:files",
        "//base:tasks",
        "//base:usage_error",
        "//device_model/bm1684",
        "//device_model/bm1684/timing:fit",
        "//grader/calibration:calibration_report",
        "//grader/cli:calibration_options",
        "//grader/cli:grading_options",
        "//grader/cli:program",
        "//testcases/framework:instance",
        "//third_party:fmt",
    ],
)

load("//third_party:cc.bzl", "okk_test")

okk_test(
    name = "kit_test",
    size = "medium",
    deps = [
        "//device_model:devices",
        "//device_model/bm1684/kit:build_warnings",
        "//device_model/bm1684/kit:export",
        "//device_model/control_cpu/compiler",
        "//grader/judge",
    ],
)

okk_test(
    name = "matmul_test",
    data = ["//solutions:held_out_shapes"],
    deps = [
        "//base:files",
        "//grader/judge",
        "//testcases:problems",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "other_shapes_test",
    deps = [
        "//base:usage_error",
        "//grader/judge",
        "//testcases:problems",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "headline_test",
    size = "medium",
    deps = [
        "//base:files",
        "//device_model:devices",
        "//device_model:host_clock",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "cube_test",
    size = "medium",
    deps = [
        "//base:usage_error",
        "//device_model/ascend",
        "//tools/cube_study:random_shapes",
        "//tools/cube_study:techniques",
    ],
)

okk_test(
    name = "second_contest_test",
    size = "medium",
    deps = [
        "//grader/calibration",
        "//grader/calibration:calibration_report",
        "//grader/judge",
    ],
)

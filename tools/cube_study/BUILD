load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//tests/kernels:__pkg__"])

okk_binary(
    name = "cube_study",
    srcs = ["main.cc"],
    deps = [
        ":published",
        ":random_shapes",
        ":techniques",
        "//grader/report:table",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "kernel",
    srcs = ["kernel.cc"],
    hdrs = ["kernel.h"],
    data = glob(["*.c"]) + ["//solutions"],
    deps = [
        "//base:files",
        "//device_model:device",
        "//device_model/ascend",
        "//device_model/ascend:spec",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/program",
        "//grader/judge",
        "//testcases:problems",
        "//testcases/framework:instance",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "published",
    srcs = ["published.cc"],
    hdrs = ["published.h"],
    deps = [
        ":kernel",
        "//device_model/ascend:spec",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "random_shapes",
    srcs = ["random_shapes.cc"],
    hdrs = ["random_shapes.h"],
    deps = [":kernel"],
)

okk_library(
    name = "techniques",
    srcs = ["techniques.cc"],
    hdrs = ["techniques.h"],
    deps = [":kernel"],
)

okk_test(
    name = "published_test",
    size = "medium",
    deps = [
        ":published",
        "//third_party:fmt",
    ],
)

okk_unit()

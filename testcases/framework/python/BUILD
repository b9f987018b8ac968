"""Runs a problem's reference.py, confined."""

load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_unit")

package(default_visibility = ["//testcases:users"])

okk_binary(
    name = "okk-python",
    srcs = ["launcher.cc"],
    deps = [
        ":python_limits",
        "//base:arithmetic",
        "//device_model/control_cpu/process:descriptor",
        "//device_model/control_cpu/process:restrictions",
    ],
)

okk_library(
    name = "python_limits",
    hdrs = ["python_limits.h"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "interpreter",
    srcs = ["interpreter.cc"],
    hdrs = ["interpreter.h"],
    data = [
        "okk_reference.py",
        "worker.py",
        ":okk-python",
    ],
    deps = [
        ":python_limits",
        "//base:files",
        "//base:usage_error",
        "//device_model:host_fault",
        "//device_model/control_cpu/process:idle_children",
        "//testcases/framework:tensor_spec",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "python_problem",
    srcs = ["python_problem.cc"],
    hdrs = ["python_problem.h"],
    deps = [
        ":interpreter",
        "//base:files",
        "//base:parallel",
        "//base:usage_error",
        "//testcases/framework:problem",
        "//testcases/framework:rounding",
        "//testcases/framework/folder:definition",
        "//testcases/framework/folder:problem_folder",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_unit()

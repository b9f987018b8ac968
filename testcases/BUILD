load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = [":users"])

package_group(
    name = "users",
    packages = [
        "//grader/...",
        "//testcases/...",
    ],
)

# Every folder below this one is a problem, so a new one needs no edit here.
okk_library(
    name = "problems",
    srcs = ["problems.cc"] + glob(
        ["*/*.cc"],
        exclude = ["*/*_test.cc"],
    ),
    hdrs = glob(["*/*.h"]),
    data = glob([
        "*/cases.csv",
        "*/starter.c",
        "*/statement.txt",
    ]),
    deps = [
        ":problem",
        ":product",
        ":shape_text",
        ":window",
        "//device_model/host:arithmetic",
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "comparison",
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = [
        ":product_kernels",
        ":rules",
        ":tensor_spec",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "instance",
    srcs = ["instance.cc"],
    hdrs = ["instance.h"],
    deps = [
        ":comparison",
        ":problem",
        ":random_inputs",
        ":rules",
        ":seed",
        "//device_model:device",
        "//device_model:global_memory",
    ],
)

okk_library(
    name = "problem",
    srcs = ["problem.cc"],
    hdrs = ["problem.h"],
    deps = [
        ":rules",
        ":shape_text",
        ":tensor_spec",
        "//device_model:device",
        "//device_model:global_memory",
        "//device_model/host:arithmetic",
        "//device_model/host:files",
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "product",
    srcs = ["product.cc"],
    hdrs = ["product.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":product_kernels",
        ":rules",
        ":tensor_spec",
        "//device_model/host:arithmetic",
    ],
)

okk_library(
    name = "product_kernels",
    srcs = ["product_kernels.cc"],
    hdrs = ["product_kernels.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":tensor_spec",
        "//third_party:highway",
    ],
)

okk_library(
    name = "random_inputs",
    srcs = ["random_inputs.cc"],
    hdrs = ["random_inputs.h"],
    deps = [
        ":seed",
        ":tensor_spec",
        "//third_party:highway",
    ],
)

okk_library(
    name = "rules",
    srcs = ["rules.cc"],
    hdrs = ["rules.h"],
    deps = [
        "//device_model/host:pages",
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "seed",
    srcs = ["seed.cc"],
    hdrs = ["seed.h"],
    deps = [
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "shape_text",
    srcs = ["shape_text.cc"],
    hdrs = ["shape_text.h"],
    deps = [
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "tensor_spec",
    srcs = ["tensor_spec.cc"],
    hdrs = ["tensor_spec.h"],
)

okk_library(
    name = "window",
    srcs = ["window.cc"],
    hdrs = ["window.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":problem",
        ":product",
        ":shape_text",
        "//device_model/host:arithmetic",
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "instance_test",
    deps = [
        ":instance",
        ":problems",
        ":random_inputs",
        "//device_model/host:usage_error",
        "//third_party:highway",
    ],
)

okk_test(
    name = "problem_test",
    deps = [
        ":problems",
        "//device_model/host:usage_error",
    ],
)

okk_test(
    name = "reference_test",
    # Its scalar loops would take a minute unoptimised.
    copts = ["-O1"],
    deps = [
        ":instance",
        ":problems",
        "//device_model/host:usage_error",
        "//third_party:highway",
    ],
)

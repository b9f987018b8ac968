load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = ["//testcases:users"])

okk_library(
    name = "comparison",
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = [
        ":rules",
        ":tensor_spec",
        "//testcases/framework/products:product_kernels",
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
        ":rules",
        "//device_model:device",
        "//device_model:global_memory",
        "//testcases/framework/inputs:random_inputs",
        "//testcases/framework/inputs:seed",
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
        "//base:arithmetic",
        "//base:files",
        "//base:usage_error",
        "//device_model:device",
        "//device_model:global_memory",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "rules",
    srcs = ["rules.cc"],
    hdrs = ["rules.h"],
    deps = [
        "//base:pages",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "shape_text",
    srcs = ["shape_text.cc"],
    hdrs = ["shape_text.h"],
    deps = [
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "tensor_spec",
    srcs = ["tensor_spec.cc"],
    hdrs = ["tensor_spec.h"],
)

okk_test(
    name = "instance_test",
    deps = [
        ":instance",
        "//base:usage_error",
        "//testcases:problems",
        "//testcases/framework/inputs:random_inputs",
        "//third_party:highway",
    ],
)

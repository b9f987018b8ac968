load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//testcases:users"])

okk_library(
    name = "random_inputs",
    srcs = ["random_inputs.cc"],
    hdrs = ["random_inputs.h"],
    deps = [
        ":input_set",
        ":seed",
        "//base:parallel",
        "//testcases/framework:tensor_spec",
        "//third_party:highway",
    ],
)

okk_library(
    name = "seed",
    srcs = ["seed.cc"],
    hdrs = ["seed.h"],
    deps = [
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "input_set",
    srcs = ["input_set.cc"],
    hdrs = ["input_set.h"],
    deps = ["//testcases/framework:tensor_spec"],
)

okk_test(
    name = "seed_test",
    deps = [
        ":seed",
        "//base:usage_error",
    ],
)

okk_test(
    name = "random_inputs_test",
    deps = [
        ":random_inputs",
        "//third_party:highway",
    ],
)

okk_unit()

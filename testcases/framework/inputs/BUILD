load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//testcases:users"])

okk_library(
    name = "random_inputs",
    srcs = ["random_inputs.cc"],
    hdrs = ["random_inputs.h"],
    deps = [
        ":seed",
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

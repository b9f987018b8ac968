load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//testcases:__subpackages__"])

okk_library(
    name = "product",
    srcs = ["product.cc"],
    hdrs = ["product.h"],
    deps = [
        ":product_kernels",
        "//base:arithmetic",
        "//testcases/framework:rules",
        "//testcases/framework:tensor_spec",
    ],
)

okk_library(
    name = "product_kernels",
    srcs = ["product_kernels.cc"],
    hdrs = ["product_kernels.h"],
    deps = [
        "//testcases/framework:tensor_spec",
        "//third_party:highway",
    ],
)

okk_library(
    name = "window",
    srcs = ["window.cc"],
    hdrs = ["window.h"],
    deps = [
        ":product",
        "//base:arithmetic",
        "//base:usage_error",
        "//testcases/framework:problem",
        "//testcases/framework:shape_text",
        "//third_party:fmt",
    ],
)

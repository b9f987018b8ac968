load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//testcases:__subpackages__"])

okk_library(
    name = "product",
    srcs = ["product.cc"],
    hdrs = ["product.h"],
    deps = [
        ":product_kernels",
        ":sum_bound",
        "//base:arithmetic",
        "//base:parallel",
        "//testcases/framework:halves",
        "//testcases/framework:rules",
        "//testcases/framework:tensor_spec",
        "//testcases/framework/inputs:input_set",
    ],
)

okk_library(
    name = "product_kernels",
    srcs = ["product_kernels.cc"],
    hdrs = ["product_kernels.h"],
    deps = ["//third_party:highway"],
)

okk_library(
    name = "window",
    srcs = ["window.cc"],
    hdrs = ["window.h"],
    visibility = [
        "//testcases:__subpackages__",
        "//tools/benchmarks/host:__pkg__",
    ],
    deps = [
        ":product",
        ":sum_inputs",
        "//base:arithmetic",
        "//testcases/framework/folder:shape_notation",
    ],
)

okk_library(
    name = "sum_inputs",
    srcs = ["sum_inputs.cc"],
    hdrs = ["sum_inputs.h"],
    deps = [
        ":sum_bound",
        "//testcases/framework/inputs:input_set",
    ],
)

okk_library(
    name = "sum_bound",
    hdrs = ["sum_bound.h"],
    deps = ["//testcases/framework/inputs:input_set"],
)

okk_unit()

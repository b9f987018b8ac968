load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//testcases:users"])

okk_library(
    name = "comparison",
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = [
        ":halves",
        ":rules",
        ":tensor_spec",
        ":within",
        "//base:parallel",
        "//device_model:written_bytes",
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
        "//base:parallel",
        "//device_model:context",
        "//testcases/framework/inputs:input_set",
        "//testcases/framework/inputs:random_inputs",
        "//testcases/framework/inputs:seed",
    ],
)

okk_library(
    name = "problem",
    srcs = [
        "cases_csv.cc",
        "problem.cc",
    ],
    hdrs = [
        "cases_csv.h",
        "problem.h",
    ],
    deps = [
        ":rules",
        ":shape_text",
        ":tensor_spec",
        "//base:arithmetic",
        "//base:csv",
        "//base:usage_error",
        "//device_model:device",
        "//testcases/framework/folder:definition",
        "//testcases/framework/folder:shape_notation",
        "//testcases/framework/inputs:input_set",
        "//testcases/framework/products:sum_inputs",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "rules",
    srcs = ["rules.cc"],
    hdrs = ["rules.h"],
    deps = [
        "//base:pages",
        "//base:parallel",
        "//base:usage_error",
        "//testcases/framework/inputs:input_set",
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
    deps = ["//device_model:global_memory"],
)

okk_test(
    name = "instance_test",
    copts = ["-O1"],
    deps = [
        ":instance",
        "//testcases/framework/folder:problem_folder",
    ],
)

okk_library(
    name = "npy",
    srcs = [
        "npy.cc",
        "npy_header.cc",
    ],
    hdrs = [
        "npy.h",
        "npy_header.h",
    ],
    deps = [
        ":halves",
        ":tensor_spec",
        "//base:pages",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "npy_test",
    deps = [
        ":npy",
        "//base:files",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "halves",
    srcs = ["halves.cc"],
    hdrs = ["halves.h"],
    deps = [
        ":tensor_spec",
        "//third_party:highway",
    ],
)

okk_library(
    name = "within",
    srcs = ["within.cc"],
    hdrs = ["within.h"],
    deps = [
        ":tensor_spec",
        "//third_party:highway",
    ],
)

okk_test(
    name = "comparison_test",
    deps = [":comparison"],
)

okk_library(
    name = "statement",
    srcs = ["statement.cc"],
    hdrs = ["statement.h"],
    deps = [
        ":problem",
        "//testcases/framework/folder:definition",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "rounding",
    hdrs = ["rounding.h"],
    deps = [":tensor_spec"],
)

okk_unit()

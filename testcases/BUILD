load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [":users"])

package_group(
    name = "users",
    packages = [
        "//grader/...",
        "//testcases/...",
        "//tests/...",
        "//tools/...",
    ],
)

# Every folder below this one but the framework holds problems, so a new one needs no edit here.
okk_library(
    name = "problems",
    srcs = ["problems.cc"] + glob(
        ["*/*.cc"],
        exclude = ["*/*_test.cc"],
    ),
    hdrs = ["problems.h"] + glob(["*/*.h"]),
    data = glob(
        ["*/**"],
        exclude = [
            "**/*.cc",
            "*/*.h",
        ],
    ),
    deps = [
        "//base:arithmetic",
        "//base:files",
        "//base:parallel",
        "//base:usage_error",
        "//testcases/framework:problem",
        "//testcases/framework/folder:problem_folder",
        "//testcases/framework/inputs:input_set",
        "//testcases/framework/products:product",
        "//testcases/framework/products:sum_bound",
        "//testcases/framework/products:sum_inputs",
        "//testcases/framework/products:window",
        "//testcases/framework/python:python_problem",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "problem_test",
    deps = [
        ":problems",
        "//base:usage_error",
        "//testcases/framework:problem",
        "//testcases/framework:statement",
    ],
)

okk_test(
    name = "reference_test",
    # Its scalar loops would take a minute unoptimised.
    copts = ["-O1"],
    deps = [
        ":definitions",
        ":problems",
        "//base:usage_error",
        "//third_party:highway",
    ],
)

okk_library(
    name = "definitions",
    testonly = True,
    hdrs = ["definitions.h"],
    deps = [
        "//device_model:devices",
        "//testcases/framework:instance",
    ],
)

okk_test(
    name = "luck_test",
    size = "medium",
    copts = ["-O2"],
    deps = [
        ":definitions",
        ":luck",
        ":problems",
        "//base:usage_error",
    ],
)

okk_test(
    name = "second_contest_test",
    size = "medium",
    copts = ["-O1"],
    deps = [
        ":definitions",
        ":luck",
        ":problems",
        "//base:usage_error",
    ],
)

okk_library(
    name = "luck",
    testonly = True,
    hdrs = ["luck.h"],
    deps = [
        ":definitions",
        "//third_party:gtest",
    ],
)

okk_unit()

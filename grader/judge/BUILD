load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//grader:judge_users"])

okk_library(
    name = "judge",
    srcs = [
        "case_runner.cc",
        "judge.cc",
        "kernel.cc",
        "run_report.cc",
    ],
    hdrs = [
        "case_runner.h",
        "judge.h",
        "kernel.h",
        "run_report.h",
    ],
    data = ["//solutions"],
    deps = [
        ":dump",
        ":memory_budget",
        "//base:arithmetic",
        "//base:files",
        "//base:pages",
        "//base:tasks",
        "//base:usage_error",
        "//device_model:device",
        "//device_model:devices",
        "//device_model:host_fault",
        "//device_model:kernel_source",
        "//device_model:verdict",
        "//device_model/control_cpu",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/compiler:compilations",
        "//device_model/control_cpu/source:read_source",
        "//device_model/control_cpu/source:tokens",
        "//device_model/timeline",
        "//testcases:problems",
        "//testcases/framework:comparison",
        "//testcases/framework:instance",
        "//testcases/framework:rules",
        "//testcases/framework/inputs:seed",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "dump",
    srcs = ["dump.cc"],
    hdrs = ["dump.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":kernel_dumps",
        "//base:usage_error",
        "//testcases/framework:instance",
        "//testcases/framework:npy",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "tune",
    srcs = ["tune.cc"],
    hdrs = ["tune.h"],
    deps = [
        ":judge",
        "//base:parallel",
        "//base:tasks",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "judge_test",
    srcs = [
        "judge_test.cc",
        "memory_budget_test.cc",
    ],
    deps = [
        ":judge",
        ":memory_budget",
        "//base:tasks",
        "//device_model:host_fault",
        "//testcases:problems",
    ],
)

okk_test(
    name = "kernel_test",
    deps = [":judge"],
)

okk_library(
    name = "judging_terms",
    srcs = ["judging_terms.cc"],
    hdrs = ["judging_terms.h"],
    data = ["//tests/golden:results"],
    deps = [
        "//base:files",
        "//device_model:device",
        "//device_model/control_cpu/compiler",
        "//testcases/framework:instance",
        "//testcases/framework:problem",
        "//testcases/framework:rules",
        "//testcases/framework/folder:problem_folder",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "judging_terms_test",
    deps = [
        ":judging_terms",
        "//base:files",
        "//device_model:devices",
        "//testcases:problems",
    ],
)

okk_library(
    name = "memory_budget",
    srcs = ["memory_budget.cc"],
    hdrs = ["memory_budget.h"],
    deps = [
        "//base:free_memory",
        "//base:pages",
        "//base:parallel",
        "//device_model:host_fault",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "kernel_dumps",
    srcs = ["kernel_dumps.cc"],
    hdrs = ["kernel_dumps.h"],
    deps = [
        "//base:usage_error",
        "//device_model:context",
        "//testcases/framework:npy",
        "//third_party:fmt",
    ],
)

okk_unit()

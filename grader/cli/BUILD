load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        "//base:usage_error",
        "//third_party:boost_program_options",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "commands",
    srcs = glob(["*_command.cc"]),
    hdrs = ["commands.h"],
    deps = [
        ":calibration_options",
        ":command",
        ":grading_options",
        ":help",
        ":output_files",
        "//base:files",
        "//base:usage_error",
        "//device_model:devices",
        "//device_model:verdict",
        "//device_model/bm1684/kit:export",
        "//device_model/control_cpu/source:read_source",
        "//grader/authoring:problem_check",
        "//grader/calibration:calibration_report",
        "//grader/cli/board:commands",
        "//grader/cli/edit_loop:clangd",
        "//grader/cli/edit_loop:sweep_text",
        "//grader/cli/edit_loop:tuning_text",
        "//grader/cli/edit_loop:watch",
        "//grader/cli/own_data",
        "//grader/judge",
        "//grader/judge:kernel_dumps",
        "//grader/judge:tune",
        "//grader/profile:command_list",
        "//grader/profile:difference_document",
        "//grader/profile:page",
        "//grader/profile:profile_json",
        "//grader/profile:record",
        "//grader/profile:summary",
        "//grader/report:diagnostics",
        "//grader/report:json",
        "//grader/report:language",
        "//grader/report:results_table",
        "//grader/report:table",
        "//grader/report:terminal",
        "//testcases:problems",
        "//testcases/framework:statement",
        "//testcases/framework/folder:definition",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "help",
    srcs = ["help.cc"],
    hdrs = ["help.h"],
    deps = [
        ":command",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "grading_options",
    srcs = ["grading_options.cc"],
    hdrs = ["grading_options.h"],
    deps = [
        ":command",
        "//base:usage_error",
        "//grader/judge",
        "//testcases:problems",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "calibration_options",
    srcs = ["calibration_options.cc"],
    hdrs = ["calibration_options.h"],
    deps = [
        ":command",
        ":grading_options",
        "//base:usage_error",
        "//grader/calibration",
        "//grader/report:diagnostics",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "output_files",
    srcs = ["output_files.cc"],
    hdrs = ["output_files.h"],
    deps = [
        ":command",
        "//base:usage_error",
        "//grader/cli/own_data:field",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "program",
    srcs = ["program.cc"],
    hdrs = ["program.h"],
    deps = [
        ":command",
        ":help",
        "//base:usage_error",
        "//device_model:host_fault",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_unit()

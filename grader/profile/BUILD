load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard/site/work:__pkg__",
])

okk_library(
    name = "advice",
    srcs = [
        "advice.cc",
        "advice_list.cc",
        "advice_list.h",
        "busiest_core.cc",
        "busiest_core.h",
        "call_advice.cc",
        "schedule_advice.cc",
    ],
    hdrs = ["advice.h"],
    deps = [
        ":profile",
        "//grader/report:language",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "roofline",
    srcs = ["roofline.cc"],
    hdrs = ["roofline.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":profile",
        "//grader/report:language",
        "//grader/report:plot",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "command_list",
    srcs = ["command_list.cc"],
    hdrs = ["command_list.h"],
    deps = [
        ":profile",
        ":profile_json",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "difference",
    srcs = ["difference.cc"],
    hdrs = ["difference.h"],
    deps = [
        ":profile",
        "//device_model/control_cpu/source",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "difference_document",
    srcs = ["difference_document.cc"],
    hdrs = ["difference_document.h"],
    deps = [
        ":advice",
        ":difference",
        ":summary",
        "//grader/report:document",
        "//grader/report:language",
        "//grader/report:results_table",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "record",
    srcs = ["record.cc"],
    hdrs = ["record.h"],
    deps = [
        ":profile",
        "//grader/judge",
        "//grader/launch",
    ],
)

okk_library(
    name = "page",
    srcs = [
        "difference_page.cc",
        "page.cc",
        "page_data.cc",
        "page_data.h",
        "page_frame.cc",
        "page_frame.h",
    ],
    hdrs = ["page.h"],
    data = glob(["web/*"]) + ["//grader/report:page.css"],
    deps = [
        ":advice",
        ":bank_conflicts",
        ":difference",
        ":difference_document",
        ":profile",
        ":roofline",
        ":summary",
        "//base:files",
        "//device_model/control_cpu/source",
        "//grader/report:json",
        "//grader/report:language",
        "//grader/report:markup_template",
        "//grader/report:svg",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_library(
    name = "profile",
    srcs = ["profile.cc"],
    hdrs = ["profile.h"],
    deps = [
        "//device_model:device",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "profile_json",
    srcs = ["profile_json.cc"],
    hdrs = ["profile_json.h"],
    deps = [
        ":advice",
        ":difference",
        ":profile",
        "//grader/judge",
        "//grader/report:json",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_library(
    name = "summary",
    srcs = ["summary.cc"],
    hdrs = ["summary.h"],
    deps = [
        ":advice",
        ":profile",
        "//grader/report:document",
        "//grader/report:language",
        "//grader/report:results_table",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "profile_test",
    deps = [
        ":advice",
        ":page",
        ":profile",
        ":roofline",
        ":summary",
        "//grader/report:language",
    ],
)

okk_library(
    name = "bank_conflicts",
    srcs = ["bank_conflicts.cc"],
    hdrs = ["bank_conflicts.h"],
    deps = [
        ":profile",
        "//device_model/timeline:bank_conflicts",
    ],
)

okk_unit()

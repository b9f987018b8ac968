"""Uploads, the editor and Test."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "routes",
    srcs = glob(["*_pages.cc"]),
    hdrs = ["routes.h"],
    data = glob(
        ["*.html"],
        allow_empty = True,
    ),
    deps = [
        ":allowances",
        ":intake",
        ":test_answers",
        "//base:encoding",
        "//device_model/control_cpu/source:tokens",
        "//grader/leaderboard:entry",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/site/reading:api_entries",
        "//grader/leaderboard/site/reading:offered_problems",
        "//grader/leaderboard/store:digest",
        "//grader/leaderboard/store:site_keys",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:wording",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "intake",
    srcs = ["intake.cc"],
    hdrs = ["intake.h"],
    deps = [
        ":includes",
        ":zipped_source",
        "//base:encoding",
        "//grader/judge",
        "//grader/leaderboard:access",
        "//grader/leaderboard:contest",
        "//grader/leaderboard:entry",
        "//grader/leaderboard/http:message",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:teams",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:wording",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "allowances",
    srcs = ["allowances.cc"],
    hdrs = ["allowances.h"],
    deps = [
        "//grader/leaderboard:entry",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:submissions",
        "//third_party:json",
    ],
)

okk_library(
    name = "zipped_source",
    srcs = ["zipped_source.cc"],
    hdrs = ["zipped_source.h"],
    deps = [
        ":includes",
        "//base:encoding",
        "//base:usage_error",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/source",
        "//grader/leaderboard/site:utf8_locale",
        "//grader/report:language",
        "//third_party:archive",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "includes",
    srcs = ["includes.cc"],
    hdrs = ["includes.h"],
    deps = [
        "//base:encoding",
        "//device_model:devices",
        "//device_model:host_fault",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/source",
        "//device_model/control_cpu/source:read_source",
        "//device_model/control_cpu/source:tokens",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "test_bench",
    srcs = ["test_bench.cc"],
    hdrs = ["test_bench.h"],
    deps = [
        "//base:pages",
        "//grader/judge",
        "//grader/leaderboard:access",
        "//grader/leaderboard/store:digest",
        "//grader/leaderboard/terms:time_zone",
        "//grader/profile:page",
        "//grader/profile:record",
        "//grader/report:language",
    ],
)

okk_library(
    name = "line_marks",
    srcs = ["line_marks.cc"],
    hdrs = ["line_marks.h"],
    deps = [
        "//grader/judge",
        "//grader/report:terminal",
    ],
)

okk_library(
    name = "test_answers",
    srcs = ["test_answers.cc"],
    hdrs = ["test_answers.h"],
    deps = [
        ":intake",
        ":line_marks",
        ":test_bench",
        "//grader/leaderboard/site:identity",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/site/reading:offered_problems",
        "//grader/leaderboard/store:digest",
        "//grader/profile:page",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "work_test",
    deps = [
        ":includes",
        ":intake",
        ":line_marks",
        ":zipped_source",
        "//third_party:archive",
    ],
)

okk_unit()

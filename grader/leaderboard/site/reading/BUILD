"""The problems, the manual and the API reference."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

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
    ) + ["//:contestant_manual"],
    deps = [
        ":api_entries",
        ":handout",
        ":markdown",
        ":offered_problems",
        "//base:files",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/site/work:allowances",
        "//grader/report:language",
    ],
)

okk_library(
    name = "handout",
    srcs = ["handout.cc"],
    hdrs = ["handout.h"],
    deps = [
        "//grader/leaderboard:access",
        "//testcases/framework:problem",
        "//third_party:json",
    ],
)

okk_library(
    name = "markdown",
    srcs = ["markdown.cc"],
    hdrs = ["markdown.h"],
    deps = [
        "//third_party:cmark",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "api_entries",
    srcs = ["api_entries.cc"],
    hdrs = ["api_entries.h"],
    deps = [
        "//device_model:devices",
        "//device_model/control_cpu/source:tokens",
    ],
)

okk_library(
    name = "offered_problems",
    srcs = ["offered_problems.cc"],
    hdrs = ["offered_problems.h"],
    deps = [
        ":markdown",
        "//device_model:devices",
        "//grader/leaderboard/site:visit",
        "//grader/report:language",
        "//grader/report:terminal",
        "//testcases:problems",
        "//testcases/framework:statement",
        "//testcases/framework/folder:definition",
        "//third_party:json",
    ],
)

okk_unit()

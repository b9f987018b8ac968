"""Uploads, the editor and Test."""

load("//third_party:cc.bzl", "okk_library")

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
        "//grader/leaderboard:entry",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/store:digest",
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

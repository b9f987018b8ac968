"""The problems, the manual and the API reference."""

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
        ":handout",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:visit",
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

"""The organiser's pages."""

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
    deps = ["//grader/leaderboard/site:visit"],
)

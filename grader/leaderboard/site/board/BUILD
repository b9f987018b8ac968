"""The board, and a team's own pages."""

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
        ":recent_rankings",
        "//grader/leaderboard:entry",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/views:answer",
        "//grader/leaderboard/views:investigation",
    ],
)

okk_library(
    name = "recent_rankings",
    srcs = ["recent_rankings.cc"],
    hdrs = ["recent_rankings.h"],
    deps = ["//grader/leaderboard/http:message"],
)

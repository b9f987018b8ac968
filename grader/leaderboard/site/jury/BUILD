"""The organiser's pages."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "routes",
    srcs = ["routes.cc"],
    hdrs = ["routes.h"],
    deps = [
        ":pages",
        "//grader/leaderboard/site:visit",
    ],
)

okk_library(
    name = "pages",
    srcs = [
        "acts.cc",
        "frame.cc",
    ] + glob(["*_pages.cc"]),
    hdrs = ["pages.h"],
    data = glob(["*.html"]),
    deps = [
        ":tracing",
        "//grader/leaderboard:decisions",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/site/board:parts",
        "//grader/leaderboard/store:activity",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:announcements",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:corrections",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:team_name",
        "//grader/leaderboard/views:investigation",
        "//grader/report:language",
        "//third_party:json",
    ],
)

okk_library(
    name = "tracing",
    srcs = ["tracing.cc"],
    hdrs = ["tracing.h"],
    deps = [
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard/copies:search",
        "//grader/leaderboard/store:schema",
    ],
)

okk_unit()

"""The board, and a team's own pages."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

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
        ":parts",
        ":shared_rankings",
        "//grader/leaderboard:entry",
        "//grader/leaderboard/site:headers",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/views:answer",
        "//grader/leaderboard/views:investigation",
        "//grader/report:language",
    ],
)

okk_library(
    name = "pages",
    srcs = glob(["*_page.cc"]),
    hdrs = ["pages.h"],
    deps = [
        ":final_choice",
        ":parts",
        ":source_diff",
        ":submission_header",
        ":zip",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/site/work:routes",
        "//grader/leaderboard/store:team_name",
        "//grader/leaderboard/views:case_leaders",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:record_wording",
        "//grader/leaderboard/views:time_charts",
        "//grader/leaderboard/views:wording",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "parts",
    srcs = ["parts.cc"],
    hdrs = ["parts.h"],
    data = glob(["*.html"]),
    deps = [
        "//grader/leaderboard/site:layout",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:record_wording",
        "//grader/leaderboard/views:terms_sections",
        "//grader/leaderboard/views:wording",
        "//grader/report:document",
        "//grader/report:document_page",
        "//grader/report:language",
        "//third_party:json",
    ],
)

okk_library(
    name = "final_choice",
    srcs = ["final_choice.cc"],
    hdrs = ["final_choice.h"],
    deps = [
        "//grader/leaderboard:entry",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/views:findings",
        "//third_party:json",
    ],
)

okk_library(
    name = "submission_header",
    srcs = ["submission_header.cc"],
    hdrs = ["submission_header.h"],
    deps = [
        ":final_choice",
        ":parts",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/store:activity",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:record_wording",
    ],
)

okk_library(
    name = "shared_rankings",
    srcs = ["shared_rankings.cc"],
    hdrs = ["shared_rankings.h"],
    deps = [
        ":recent",
        "//grader/leaderboard/site:visit",
        "//grader/leaderboard/store:activity",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/views:findings",
        "//grader/leaderboard/views:investigation",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "source_diff",
    srcs = ["source_diff.cc"],
    hdrs = ["source_diff.h"],
    deps = [
        "//device_model/control_cpu/source",
        "//third_party:dtl",
    ],
)

okk_library(
    name = "zip",
    srcs = ["zip.cc"],
    hdrs = ["zip.h"],
    deps = [
        "//device_model/control_cpu/source",
        "//grader/leaderboard/site:utf8_locale",
        "//grader/leaderboard/terms:time_zone",
        "//third_party:archive",
    ],
)

okk_library(
    name = "recent",
    hdrs = ["recent.h"],
    deps = [],
)

okk_test(
    name = "pages_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":source_diff",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/http:url",
        "//grader/leaderboard/server:site",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:contenders",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/store:site_keys",
        "//grader/leaderboard/store:submissions",
        "//grader/leaderboard/store:teams",
        "//third_party:fmt",
    ],
)

okk_unit()

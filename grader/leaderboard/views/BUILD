load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "answer",
    srcs = ["answer.cc"],
    hdrs = ["answer.h"],
    deps = [
        ":data",
        ":findings",
        ":ranking_document",
        ":team_documents",
        "//grader/report:document_page",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "concealment",
    srcs = ["concealment.cc"],
    hdrs = ["concealment.h"],
    deps = [":findings"],
)

okk_library(
    name = "csv",
    srcs = ["csv.cc"],
    hdrs = ["csv.h"],
    deps = ["//grader/report:terminal"],
)

okk_library(
    name = "data",
    srcs = ["data.cc"],
    hdrs = ["data.h"],
    deps = [
        ":csv",
        ":findings",
        ":wording",
        "//grader/leaderboard:rejudge",
        "//grader/report:json",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        "//grader/leaderboard:standings",
        "//grader/leaderboard/store:copies",
        "//grader/leaderboard/store:runs",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "investigation",
    srcs = ["investigation.cc"],
    hdrs = ["investigation.h"],
    deps = [
        ":concealment",
        ":findings",
        "//grader/leaderboard:close",
        "//grader/leaderboard:contest",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:queue",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "ranking_document",
    srcs = ["ranking_document.cc"],
    hdrs = ["ranking_document.h"],
    deps = [
        ":findings",
        ":wording",
        "//grader/leaderboard:rejudge",
        "//grader/report:document",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "team_documents",
    srcs = ["team_documents.cc"],
    hdrs = ["team_documents.h"],
    deps = [
        ":findings",
        ":wording",
        "//grader/report:diagnostics",
        "//grader/report:document",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "wording",
    srcs = ["wording.cc"],
    hdrs = ["wording.h"],
    deps = [
        "//grader/leaderboard:standings",
        "//grader/leaderboard/store:submissions",
        "//grader/report:document",
        "//grader/report:results_table",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "views_test",
    deps = [
        ":answer",
        ":csv",
        ":investigation",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:queue",
        "//grader/leaderboard/store:schema",
        "//grader/leaderboard/store:shipped",
    ],
)

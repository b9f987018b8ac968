load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "answer",
    srcs = ["answer.cc"],
    hdrs = ["answer.h"],
    deps = [
        ":copies_views",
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
    deps = [
        ":findings",
        "//grader/report:language",
    ],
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
        ":copies_views",
        ":csv",
        ":findings",
        ":json_values",
        "//grader/leaderboard:rejudge",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        "//grader/leaderboard:lead_history",
        "//grader/leaderboard:standings",
        "//grader/leaderboard/copies:search",
        "//grader/leaderboard/store:announcements",
        "//grader/leaderboard/store:copies",
        "//grader/leaderboard/store:runs",
        "//grader/report:language",
    ],
)

okk_library(
    name = "investigation",
    srcs = ["investigation.cc"],
    hdrs = ["investigation.h"],
    deps = [
        ":concealment",
        ":findings",
        "//grader/leaderboard:access",
        "//grader/leaderboard:close",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard/store:closing",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:queue",
        "//grader/report:language",
    ],
)

okk_library(
    name = "ranking_document",
    srcs = ["ranking_document.cc"],
    hdrs = ["ranking_document.h"],
    deps = [
        ":case_leaders",
        ":findings",
        ":terms_sections",
        ":time_charts",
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
        ":record_wording",
        ":terms_sections",
        ":time_charts",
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
        "//grader/report:language",
        "//grader/report:results_table",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "time_charts",
    srcs = ["time_charts.cc"],
    hdrs = ["time_charts.h"],
    deps = [
        ":findings",
        ":record_wording",
        ":wording",
        "//grader/leaderboard:lead_history",
        "//grader/report:language",
        "//grader/report:line_chart",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "json_values",
    srcs = ["json_values.cc"],
    hdrs = ["json_values.h"],
    deps = [
        ":csv",
        ":findings",
        "//grader/report:json",
        "//third_party:json",
    ],
)

okk_library(
    name = "terms_sections",
    srcs = ["terms_sections.cc"],
    hdrs = ["terms_sections.h"],
    deps = [
        ":findings",
        ":wording",
        "//grader/report:document",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "gradebook",
    srcs = ["gradebook.cc"],
    hdrs = ["gradebook.h"],
    deps = [
        ":findings",
        ":json_values",
        ":wording",
        "//grader/leaderboard/store:acts",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:extensions",
        "//grader/leaderboard/store:roster",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "folders",
    srcs = ["folders.cc"],
    hdrs = ["folders.h"],
    data = [
        "archive_link.html",
        "archive_navigation.html",
    ],
    deps = [
        ":answer",
        ":csv",
        ":findings",
        ":investigation",
        ":ranking_document",
        "//base:files",
        "//grader/leaderboard:fingerprint",
        "//grader/leaderboard/store:database",
        "//grader/leaderboard/store:team_name",
        "//grader/report:markup_template",
        "//testcases/framework:statement",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "copies_views",
    srcs = ["copies_views.cc"],
    hdrs = ["copies_views.h"],
    deps = [
        ":findings",
        ":json_values",
        ":wording",
        "//grader/report:document",
        "//grader/report:json",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "case_leaders",
    srcs = ["case_leaders.cc"],
    hdrs = ["case_leaders.h"],
    deps = [
        ":findings",
        ":wording",
        "//grader/report:language",
        "//grader/report:row_chart",
    ],
)

okk_library(
    name = "record_wording",
    srcs = ["record_wording.cc"],
    hdrs = ["record_wording.h"],
    deps = [
        ":findings",
        ":wording",
        "//grader/report:document",
        "//grader/report:language",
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

okk_unit()

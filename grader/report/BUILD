load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//grader:report_users"])

okk_library(
    name = "document",
    srcs = ["document.cc"],
    hdrs = ["document.h"],
    deps = [
        ":line_chart",
        ":row_chart",
        ":table",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "document_page",
    srcs = ["document_page.cc"],
    hdrs = ["document_page.h"],
    data = [
        "document.css",
        "document.html",
        "page.css",
        "page.html",
    ],
    deps = [
        ":document",
        ":html",
        ":line_chart",
        ":markup_template",
        ":svg",
        "//base:files",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "markup_template",
    srcs = ["markup_template.cc"],
    hdrs = ["markup_template.h"],
    deps = [
        ":html",
        ":language",
        "//base:files",
        "//third_party:json",
        "//third_party:mustache",
    ],
)

okk_library(
    name = "plot",
    srcs = ["plot.cc"],
    hdrs = ["plot.h"],
    deps = [
        ":svg",
        ":terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "row_chart",
    srcs = ["row_chart.cc"],
    hdrs = ["row_chart.h"],
    deps = [
        ":html",
        ":svg",
        ":table",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "line_chart",
    srcs = ["line_chart.cc"],
    hdrs = ["line_chart.h"],
    data = [
        "line_chart.css",
        "line_chart.html",
    ],
    deps = [
        ":markup_template",
        ":svg",
        ":table",
        "//base:files",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_library(
    name = "svg",
    srcs = ["svg.cc"],
    hdrs = ["svg.h"],
    data = ["chart.css"],
    deps = [
        ":html",
        "//base:files",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "html",
    srcs = ["html.cc"],
    hdrs = ["html.h"],
    deps = [
        ":terminal",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "table",
    srcs = ["table.cc"],
    hdrs = ["table.h"],
    deps = [":terminal"],
)

okk_library(
    name = "terminal",
    srcs = ["terminal.cc"],
    hdrs = ["terminal.h"],
    deps = [
        "//third_party:fmt",
        "//third_party:utf8proc",
    ],
)

okk_library(
    name = "diagnostics",
    srcs = ["diagnostics.cc"],
    hdrs = ["diagnostics.h"],
    deps = [
        ":message_text",
        ":terminal",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "json",
    srcs = ["json.cc"],
    hdrs = ["json.h"],
    deps = [
        ":terminal",
        "//grader/judge",
        "//grader/judge:tune",
        "//third_party:json",
    ],
)

okk_library(
    name = "results_table",
    srcs = ["results_table.cc"],
    hdrs = ["results_table.h"],
    deps = [
        ":table",
        "//base:arithmetic",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "report_test",
    deps = [
        ":diagnostics",
        ":html",
        ":results_table",
        ":table",
    ],
)

okk_test(
    name = "document_test",
    deps = [
        ":document",
        ":document_page",
        ":plot",
    ],
)

okk_library(
    name = "message_text",
    srcs = ["message_text.cc"],
    hdrs = ["message_text.h"],
    deps = [
        ":terminal",
        "//device_model/control_cpu/calls:message",
    ],
)

okk_library(
    name = "language",
    srcs = ["language.cc"],
    hdrs = ["language.h"],
    data = glob(["zh/*.json"]),
    deps = [
        "//base:files",
        "//base:usage_error",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_unit()

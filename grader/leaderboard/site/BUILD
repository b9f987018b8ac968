"""What all the site's pages share: who asks, the layout, and signing in."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "headers",
    hdrs = ["headers.h"],
)

okk_library(
    name = "visit",
    srcs = ["visit.cc"],
    hdrs = ["visit.h"],
    deps = [
        "//grader/leaderboard:access",
        "//grader/leaderboard/http:message",
        "//grader/leaderboard/http:url",
        "//grader/leaderboard/store:teams",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "identity",
    srcs = ["identity.cc"],
    hdrs = ["identity.h"],
    deps = [
        ":visit",
        "//grader/leaderboard/store:site_keys",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "account",
    srcs = ["account.cc"],
    hdrs = ["account.h"],
    deps = [
        ":headers",
        ":identity",
        ":layout",
        ":visit",
        "//grader/leaderboard:entry",
        "//grader/leaderboard/store:team_name",
        "//grader/leaderboard/views:csv",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "assets",
    srcs = ["assets.cc"],
    hdrs = ["assets.h"],
    data = glob(["assets/*"]) + [":editor_library"],
    deps = [
        ":visit",
        "//base:files",
        "//grader/leaderboard/http:message",
        "//grader/leaderboard/store:digest",
        "//grader/report:svg",
    ],
)

okk_library(
    name = "layout",
    srcs = ["layout.cc"],
    hdrs = ["layout.h"],
    data = glob(["*.html"]),
    deps = [
        ":assets",
        ":identity",
        ":visit",
        "//grader/report:markup_template",
        "//grader/report:terminal",
        "//third_party:json",
    ],
)

# From Debian's CodeMirror, so that the grader needs it only to be built.
genrule(
    name = "editor_library",
    outs = [
        "assets/editor-library.css",
        "assets/editor-library.js",
    ],
    cmd = "cp {0}/lib/codemirror.css $(location assets/editor-library.css) && ".format("/usr/share/javascript/codemirror") +
          "for name in lib/codemirror mode/clike/clike addon/edit/matchbrackets addon/edit/closebrackets addon/comment/comment addon/hint/show-hint; " +
          "do cat /usr/share/javascript/codemirror/$$name.js; done >$(location assets/editor-library.js)",
)

okk_library(
    name = "utf8_locale",
    hdrs = ["utf8_locale.h"],
)

okk_unit()

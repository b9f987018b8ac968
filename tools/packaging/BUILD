load("//:defs.bzl", "okk_solution_test")
load(":script_test.bzl", "script_test")

exports_files(["make_packages.sh"])

filegroup(
    name = "helpers",
    srcs = glob(["install_*.sh"]) + [
        "make_wheel.sh",
        "//:setup.sh",
    ],
    visibility = ["//:__pkg__"],
)

script_test(
    name = "bindings_test",
    size = "medium",
    src = "bindings_test.sh",
    args = ["$(rootpaths //:packages)"],
    data = ["//:packages"],
    tags = ["no-asan"],  # Neither Python nor the host program is built with it.
)

script_test(
    name = "docs_test",
    size = "medium",
    src = "docs_test.sh",
    args = [
        "$(rootpath //:okk-grader.tar.gz)",
        "$(rootpath //:setup.sh)",
    ],
    data = [
        "//:okk-grader.tar.gz",
        "//:setup.sh",
    ],
)

script_test(
    name = "lintian_test",
    size = "medium",
    src = "lintian_test.sh",
    args = ["$(rootpath //:okk-grader.deb)"],
    data = ["//:okk-grader.deb"],
    tags = ["manual"],  # It needs ./setup.sh lintian.
)

script_test(
    name = "setup_test",
    size = "small",
    src = "setup_test.sh",
    args = ["$(rootpath //:setup.sh)"],
    data = ["//:setup.sh"],
)

script_test(
    name = "tarball_test",
    size = "small",
    src = "tarball_test.sh",
    args = [
        "$(rootpath //:okk-grader.tar.gz)",
        "$(rootpath //:okk-grader.deb)",
    ],
    data = [
        "//:okk-grader.deb",
        "//:okk-grader.tar.gz",
    ],
)

okk_solution_test(
    name = "solution_rule_test",
    size = "small",
    src = "//tests:testdata/rows.c",
    defines = ["ROWS=8"],
    max_cycles = 100000,
    shapes = ["20x30x40"],
)

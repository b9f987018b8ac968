# Every file below ships with the grader, so a new solution needs no edit here.
filegroup(
    name = "solutions",
    srcs = glob([
        "*/*.c",
        "*/*.h",
    ]),
    visibility = ["//:__subpackages__"],
)

# Every file below ships with the grader, so a new solution needs no edit here.
filegroup(
    name = "solutions",
    srcs = glob([
        "*/*.c",
        "*/*.h",
        "*/*.txt",
    ]),
    visibility = ["//:__subpackages__"],
)

filegroup(
    name = "held_out_shapes",
    srcs = ["matmul/held_out_shapes.txt"],
    visibility = ["//tests:__subpackages__"],
)

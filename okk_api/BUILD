"""Everything that a kernel is compiled and linked against."""

load(":target.bzl", "TARGET_COMPILER", "TARGET_FLAGS")

package(default_visibility = ["//visibility:public"])

exports_files(glob(["*.h"]))

filegroup(
    name = "okk_api",
    srcs = [
        "kernel.ld",
        ":headers",
        ":runtime",
    ],
)

filegroup(
    name = "headers",
    srcs = glob(["*.h"]),
)

genrule(
    name = "runtime",
    srcs = glob(["*.c"]) + [":headers"],
    outs = ["libokk.a"],
    cmd = """
        objects=$$(mktemp -d)
        trap 'rm -r "$$objects"' EXIT
        for source in $(SRCS); do
          [[ $$source == *.c ]] || continue
          {compiler} {flags} -g0 -ffunction-sections -Wall -Wextra -Werror \
            -c "$$source" -o "$$objects/$$(basename "$$source" .c).o"
        done
        arm-none-eabi-ar rcsD $@ "$$objects"/*.o
    """.format(
        compiler = TARGET_COMPILER,
        flags = TARGET_FLAGS,
    ),
)

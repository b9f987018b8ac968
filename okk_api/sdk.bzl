"""How C is compiled for the control CPU, for the SDK's libraries and for kernels alike."""

load("@rules_cc//cc:defs.bzl", "cc_library")

TARGET_COMPILER = "arm-none-eabi-gcc"

# -g1 gives lines and inlined calls. Describing variables too would take a fifth of the time.
TARGET_FLAGS = "-std=gnu99 -Os -g1 -mcpu=arm926ej-s -mfpu=vfp -mfloat-abi=softfp -fno-short-enums"

def okk_sdk(name, api_header = None, files = [], uses = []):
    """A folder of the SDK: its headers, a library of its C files, and a table of its calls.

    Args:
      name: The folder's name. The target holds the files that ship.
      api_header: The header whose functions `:declarations` lists, for the device's messages.
      files: Further files to ship.
      uses: The headers of other folders that this one includes.
    """
    headers = native.glob(["*.h"])
    sources = native.glob(["*.c"], allow_empty = True)
    includes = " ".join(["-I$$(dirname $(location {}))".format(header) for header in uses])
    compiler = " ".join([TARGET_COMPILER, TARGET_FLAGS, includes])
    libraries = ["lib{}.a".format(name)] if sources else []
    native.filegroup(
        name = name,
        srcs = headers + files + libraries,
        visibility = ["//visibility:public"],
    )
    native.exports_files(headers)
    if sources:
        native.genrule(
            name = "library",
            srcs = sources + headers + uses,
            outs = libraries,
            cmd = """
                objects=$$(mktemp -d)
                trap 'rm -r "$$objects"' EXIT
                for source in $(SRCS); do
                  [[ $$source == *.c ]] || continue
                  {} -g0 -fno-ident -ffunction-sections -Wall -Wextra -Werror \
                    -c "$$source" -o "$$objects/$$(basename "$$source" .c).o"
                done
                arm-none-eabi-ar rcsD $@ "$$objects"/*.o
            """.format(compiler),
        )
    if api_header:
        lister = "//okk_api:list_declarations.awk"
        native.genrule(
            name = "list_declarations",
            srcs = headers + uses + [lister],
            outs = ["declarations.inc"],
            cmd = "{0} -E $(location {1}) | awk -v header={1} -f $(location {2}) >$@".format(
                compiler,
                api_header,
                lister,
            ),
        )
        cc_library(
            name = "declarations",
            textual_hdrs = ["declarations.inc"],
            visibility = ["//device_model:users"],
        )

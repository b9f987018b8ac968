load("//okk_api:target.bzl", "TARGET_COMPILER", "TARGET_FLAGS")
load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_test")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "api_table",
    srcs = ["call_text.cc"],
    hdrs = [
        "api_table.h",
        "call_text.h",
    ],
    deps = [
        ":call",
        "//base:files",
        "//device_model:verdict",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "behaviour",
    srcs = ["behaviour.cc"],
    hdrs = ["behaviour.h"],
    deps = [":call"],
)

okk_library(
    name = "call",
    hdrs = ["call.h"],
)

okk_library(
    name = "compile_for_test",
    testonly = True,
    hdrs = ["compile_for_test.h"],
    deps = [":compiler"],
)

okk_library(
    name = "compiler",
    srcs = [
        "build_failure.cc",
        "compiler.cc",
    ],
    hdrs = [
        "build_failure.h",
        "compiler.h",
    ],
    data = ["//device_model/control_cpu/jail:okk-jail"],
    deps = [
        ":control_cpu",
        ":kernel_limits",
        ":program",
        ":source",
        ":toolchain",
        "//base:files",
        "//base:usage_error",
        "//device_model:verdict",
        "//device_model/control_cpu/jail:job",
        "//device_model/control_cpu/process:child_process",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "compiler_test",
    deps = [
        ":compiler",
        "//third_party:seccomp",
    ],
)

okk_library(
    name = "control_cpu",
    srcs = [
        "control_cpu.cc",
        "report_reader.cc",
    ],
    hdrs = [
        "control_cpu.h",
        "idle_bus.h",
        "report_reader.h",
    ],
    data = ["//device_model/control_cpu/emulator:okk-emulator"],
    deps = [
        ":call",
        ":kernel_limits",
        ":memory_map",
        ":program",
        "//base:files",
        "//device_model:verdict",
        "//device_model/control_cpu/emulator:protocol",
        "//device_model/control_cpu/process:child_process",
        "//third_party:fmt",
    ],
)

okk_binary(
    name = "control_cpu_benchmark",
    testonly = True,
    srcs = ["control_cpu_benchmark.cc"],
    deps = [
        ":compile_for_test",
        ":control_cpu",
        "//third_party:benchmark",
    ],
)

okk_test(
    name = "control_cpu_test",
    deps = [
        ":api_table",
        ":compile_for_test",
        ":control_cpu",
        "//device_model/control_cpu/emulator:instructions",
    ],
)

okk_library(
    name = "elf_file",
    hdrs = ["elf_file.h"],
    visibility = [":__subpackages__"],
    deps = ["//third_party:elf"],
)

okk_library(
    name = "kernel_limits",
    hdrs = ["kernel_limits.h"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "memory_map",
    hdrs = ["memory_map.h"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "program",
    srcs = [
        "image.cc",
        "line_table.cc",
        "program.cc",
    ],
    hdrs = [
        "image.h",
        "line_table.h",
        "program.h",
    ],
    data = ["//device_model/control_cpu/lines:okk-lines"],
    deps = [
        ":call",
        ":elf_file",
        ":kernel_limits",
        "//base:files",
        "//device_model:verdict",
        "//device_model/control_cpu/emulator:protocol",
        "//device_model/control_cpu/process:child_process",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "source",
    srcs = ["source.cc"],
    hdrs = ["source.h"],
    deps = [
        ":kernel_limits",
        "//base:files",
        "//device_model:verdict",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "source_test",
    deps = [":source"],
)

okk_library(
    name = "toolchain",
    srcs = ["toolchain.cc"],
    hdrs = ["toolchain.h"],
    data = ["//okk_api"],
    local_defines = [
        "OKK_TARGET_COMPILER='\"{}\"'".format(TARGET_COMPILER),
        "OKK_TARGET_FLAGS='\"{}\"'".format(TARGET_FLAGS),
    ],
    visibility = ["//visibility:private"],
    deps = [
        "//base:files",
        "//base:usage_error",
    ],
)

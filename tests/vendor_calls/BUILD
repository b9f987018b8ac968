load("//third_party:cc.bzl", "okk_test")

okk_test(
    name = "vendor_calls_test",
    size = "medium",
    data = [
        "every_call.c",
        "special_calls.h",
        "trial.h",
        "//tests/golden:results",
    ],
    deps = [
        "//base:files",
        "//device_model:devices",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/source:read_source",
        "//third_party:crypto",
        "//third_party:fmt",
    ],
)

load("//okk_api:sdk.bzl", "okk_sdk")

okk_sdk(
    name = "cube",
    api_header = "cube.h",
    uses = [
        "//okk_api/common:okk_dump.h",
        "//okk_api/common:okk_kernel.h",
    ],
)

load("//okk_api:sdk.bzl", "okk_sdk")

okk_sdk(
    name = "bm1684",
    api_header = "okk.h",
    uses = [
        "//okk_api/common:okk_dump.h",
        "//okk_api/common:okk_kernel.h",
    ],
)

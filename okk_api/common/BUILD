load("//okk_api:sdk.bzl", "okk_sdk")

okk_sdk(
    name = "common",
    files = ["kernel.ld"],
)

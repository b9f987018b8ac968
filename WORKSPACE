workspace(name = "okk")

load("//third_party:offline_repositories.bzl", "offline_repositories")

offline_repositories()

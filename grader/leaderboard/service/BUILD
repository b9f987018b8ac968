"""What an organiser installs to run a contest's server for good."""

exports_files([
    "nginx.conf",
    "okk-contest.service",
])

"""What kernels are compiled and linked against: a folder for each device, and one that they share."""

exports_files(["list_declarations.awk"])

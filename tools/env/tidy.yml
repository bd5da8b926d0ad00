# The C++ linter. From version 22 it skips the system's headers, which were most of its work.
name: everygrad-tidy
channels: [conda-forge]
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.0

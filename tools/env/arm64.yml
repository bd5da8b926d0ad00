# The libraries of the build for 64-bit Arm, from conda-forge's linux-aarch64. A pretrained tokenizer needs them.
name: everygrad-arm64
channels: [conda-forge]
dependencies:
  - libutf8proc=2.11.3
  - pcre2=10.47

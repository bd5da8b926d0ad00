# Emscripten's package pulls in binaryen 117, which fails every optimised link, so a newer one lives apart.
name: everygrad-binaryen
channels: [conda-forge]
dependencies:
  - binaryen=121

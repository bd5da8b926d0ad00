# The toolchain that ./dev makes in the user's cache folder.
name: everygrad
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - nodejs=24.16.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - clang-format=21.1.8
  - libhwy=1.4.0
  - nlohmann_json=3.12.0
  - cli11=2.7.2
  - gtest=1.18.0
  - zlib=1.3.2
  - ruff=0.16.9
  - mypy=2.3.0

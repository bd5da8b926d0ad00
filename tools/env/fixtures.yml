# What `./dev record` writes the tests' expected values with.
name: everygrad-fixtures
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu=2.13.0
  - numpy
  - pillow
  - tokenizers=0.23.3

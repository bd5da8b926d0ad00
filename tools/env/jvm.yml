# What the Kotlin binding is compiled, tested and formatted with.
name: everygrad-jvm
channels: [conda-forge]
dependencies:
  - openjdk=21.0.10
  - kotlin=2.3.20
  - maven=3.9.16
  - ktlint=1.8.0

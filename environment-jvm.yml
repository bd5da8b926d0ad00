# What the Kotlin binding is compiled, tested and formatted with.
name: everygrad-jvm
channels: [conda-forge]
dependencies:
  - openjdk=17.0.18
  - kotlin=2.3.20
  - maven=3.9.16
  - ktlint=1.8.0

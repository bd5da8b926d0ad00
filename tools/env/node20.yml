# The oldest Node.js that the package supports, for `./dev test install`.
name: everygrad-node20
channels: [conda-forge]
dependencies:
  - nodejs=20.20.2

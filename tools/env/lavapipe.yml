# A Vulkan driver that runs on the CPU, so that Linux machines with no GPU can run the GPU tests.
name: everygrad-lavapipe
channels: [conda-forge]
dependencies:
  - mesa-lavapipe=26.2.3

# WebGPU for native builds. The library is loaded at run time, so building needs only the headers.
name: everygrad-webgpu
channels: [conda-forge]
dependencies:
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.357.0

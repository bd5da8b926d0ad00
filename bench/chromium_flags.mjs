/** The flags that let headless Chromium use the machine's GPU, for WebGPU and WebGL2. Linux reaches it through Vulkan. */
export const HARDWARE_GPU = [
  '--enable-gpu',
  '--enable-unsafe-webgpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux'
    ? ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface']
    : []),
];

/** The flag that gives WebGPU its subgroup matrices, which an ordinary tab lacks. */
export const TENSOR_CORES =
  '--enable-dawn-features=allow_unsafe_apis,vulkan_enable_f16_on_nvidia,use_vulkan_memory_model';

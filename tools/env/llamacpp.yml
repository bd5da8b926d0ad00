# llama.cpp, which runs the GGUF files that everygrad saves. This build computes on the CPU.
name: everygrad-llamacpp
channels: [conda-forge]
dependencies:
  - llama.cpp=9222=cpu*

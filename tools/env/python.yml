# The libraries that our files are checked against.
name: everygrad-python
channels: [conda-forge]
dependencies:
  - python=3.12
  - numpy=2.5.4
  - safetensors=0.8.0
  - onnx=1.21.0
  - onnxruntime=1.24.2

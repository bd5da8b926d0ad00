# What bindings/flower is tested and type-checked against.
name: everygrad-flower
channels: [conda-forge]
dependencies:
  - python=3.12
  - pip
  - pip:
      - flwr==1.42.0
      - safetensors==0.8.0
      - pytest==9.0.2

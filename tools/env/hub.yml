# What the pretrained models are checked against, in `./dev test hub`.
name: everygrad-hub
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu=2.10.0
  - transformers=5.17.0
  - peft=0.18.1
  - timm=1.0.27

# Hugging Face's libraries, which record the pretrained families' expected values, and load what everygrad saves.
name: everygrad-transformers
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu=2.13.0
  - torchvision=0.28.0
  - pip
  # conda-forge's are older.
  - pip: [transformers==5.27.0, peft==0.22.0, gguf==0.19.0]

# What native builds decode PNG and JPEG with.
name: everygrad-codecs
channels: [conda-forge]
dependencies:
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0

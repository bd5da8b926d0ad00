# The libraries that native builds use to decode pictures and sound, normalize Unicode and match regular expressions.
name: everygrad-codecs
channels: [conda-forge]
dependencies:
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - libwebp-base=1.6.0
  - libutf8proc=2.11.3
  - pcre2=10.47
  - libsndfile=1.2.2

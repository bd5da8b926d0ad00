# The libraries of a Windows build that conda-forge has for win-64. tools/windows.sh builds the others.
name: everygrad-windows
channels: [conda-forge]
dependencies:
  - openssl=3.6.4
  # Later builds bring ICU.
  - libcurl=8.18.0
  - libpng=1.6.58
  - libjpeg-turbo=3.2.0
  - libwebp-base=1.6.0
  - pcre2=10.47
  - libiconv=1.18
  - zlib=1.3.2

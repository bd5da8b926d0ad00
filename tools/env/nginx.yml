# The proxy that the distributed suite serves a run behind.
name: everygrad-nginx
channels: [conda-forge]
dependencies:
  - nginx=1.31.1

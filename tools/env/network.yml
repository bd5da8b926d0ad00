# What downloads, `everygrad serve` and `everygrad work` are built with, and the MPI that joins several processes.
name: everygrad-network
channels: [conda-forge]
dependencies:
  - libboost-headers=1.91.0
  # Later builds bring ICU, which adds 35 MB and a shared libstdc++ to every program.
  - libcurl=8.20.0
  - openssl=3.6.5
  - mpich=5.0.2

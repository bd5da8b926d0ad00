# What `everygrad serve` and `everygrad work` are built with, and the MPI that joins several processes.
name: everygrad-network
channels: [conda-forge]
dependencies:
  - libboost-headers=1.91.0
  - openssl=3.6.5
  - mpich=5.0.2

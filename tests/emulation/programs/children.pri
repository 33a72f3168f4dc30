CONFIG += cuda_rdc

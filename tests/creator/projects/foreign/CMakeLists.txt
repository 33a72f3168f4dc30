cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 90)
project(foreign CXX CUDA)
add_executable(foreign scale.cu)

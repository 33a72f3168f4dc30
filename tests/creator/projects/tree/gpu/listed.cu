__global__ void listed() { }

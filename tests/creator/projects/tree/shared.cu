__global__ void shared() { }

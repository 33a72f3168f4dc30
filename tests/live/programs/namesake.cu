static __global__ void namesake(int *out)
{
    *out = 7;
}

void launch_namesake(int *out)
{
    namesake<<<1, 1>>>(out);
}

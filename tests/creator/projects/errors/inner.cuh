template<class T>
__device__ T inner(T value)
{
    return value.missing;
}

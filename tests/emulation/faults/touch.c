int read_in_c(const int *values)
{
    return values[1]; // error: host-reads-in-c
}

bool isBelow(unsigned index, int count)
{
    return index < count;
}

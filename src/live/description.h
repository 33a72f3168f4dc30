// Included in the host code of each source and device link. It leaves a section for the
// description, and passes that to the program's live runtime before CUDA hears of the code.
__asm__(".pushsection .cuda_live, \"a\"\n__cuda_live_description:\n.popsection");

#pragma GCC visibility push(hidden)
extern "C" {
extern const char __cuda_live_description[];
void cuda_live_add(const char *description, const void *code);
}
#pragma GCC visibility pop
extern "C" const unsigned long long fatbinData[];

__attribute__((constructor(101))) static void __cuda_live_add()
{
    cuda_live_add(__cuda_live_description, fatbinData);
}

// The driver's arrays.

#include "context.h"

static const struct
{
    CUarray_format format;
    int bits;
    enum cudaChannelFormatKind kind;
} formats[] = {
    { CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned },
    { CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned },
    { CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned },
    { CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned },
    { CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned },
    { CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned },
    { CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat },
    { CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat },
};

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *it)
{
    ENTER(check_context());
    REQUIRE(it && (it->NumChannels == 1 || it->NumChannels == 2 || it->NumChannels == 4),
            CUDA_ERROR_INVALID_VALUE);
    for (size_t i = 0; i < COUNT_OF(formats); ++i) {
        const int bits = formats[i].bits;
        const int last = it->NumChannels == 4 ? bits : 0;
        const struct cudaChannelFormatDesc format = { bits, it->NumChannels > 1 ? bits : 0, last,
                                                      last, formats[i].kind };
        if (formats[i].format == it->Format)
            return (CUresult)cudaMalloc3DArray(
                    (cudaArray_t *)array, &format,
                    (struct cudaExtent){ it->Width, it->Height, it->Depth }, it->Flags);
    }
    return (CUresult)cuemu_refuse("a channel format other than signed, unsigned or float");
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *it)
{
    REQUIRE(it, CUDA_ERROR_INVALID_VALUE);
    return cuArray3DCreate(
            array,
            &(CUDA_ARRAY3D_DESCRIPTOR){ it->Width, it->Height, 0, it->Format, it->NumChannels, 0 });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *it, CUarray array)
{
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent;
    ENTER(check_context());
    REQUIRE(it, CUDA_ERROR_INVALID_VALUE);
    TRY((CUresult)cudaArrayGetInfo(&format, &extent, &it->Flags, (cudaArray_t)array));
    it->Width = extent.width, it->Height = extent.height, it->Depth = extent.depth;
    it->NumChannels = format.w ? 4 : format.y ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(formats); ++i) {
        if (formats[i].bits == format.x && formats[i].kind == format.f)
            it->Format = formats[i].format;
    }
    return CUDA_SUCCESS;
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *it, CUarray array)
{
    CUDA_ARRAY3D_DESCRIPTOR whole = { 0 };
    TRY(cuArray3DGetDescriptor(&whole, array));
    REQUIRE(it && !whole.Depth, CUDA_ERROR_INVALID_VALUE);
    *it = (CUDA_ARRAY_DESCRIPTOR){ whole.Width, whole.Height, whole.Format, whole.NumChannels };
    return CUDA_SUCCESS;
}

AS_RUNTIME(cuArrayDestroy(CUarray array), cudaFreeArray((cudaArray_t)array))

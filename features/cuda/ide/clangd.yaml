# Has clangd read CUDA files as CUDA, in Qt Creator and in other editors. "make cuda-clangd" adds the
# project's toolkit, and leaves this file alone once you have changed it.
If:
  PathMatch: .*[.](cu|cuh|cuinc|curnel)
CompileFlags:
  Remove: [-x*, -std=*]
  Add:
    - -xcuda
    - --cuda-host-only
    # Take the toolkit from the include path: clang knows neither every layout nor every version.
    - -nocudainc
    - -nocudalib
    - -Xclang
    - -target-sdk-version=11.5
    - --include=qmake_cuda_codemodel.h
    - -Xclang
    - -fcuda-allow-variadic-functions
    - -std=c++17

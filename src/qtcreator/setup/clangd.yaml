# From qmake-cuda's setup-qtcreator, which rewrites this block. Your own settings go below it.
# Qt Creator takes CUDA files for C++, so that it adds them to SOURCES. clangd must not.
If:
  PathMatch: .*[.](cu|cuh|cuinc|curnel)
CompileFlags:
  # A header may have borrowed the flags of a C file.
  Remove: [-x, /TC, /TP, -std=c1*, -std=c2*, -std=c9*, -std=gnu1*, -std=gnu2*, -std=gnu9*]
  Add: [-xcuda, -Xclang, -include, -Xclang, "@HEADER@"]
Diagnostics:
  Suppress: [variadic_device_fn]
... # End of qmake-cuda's block.

# Turns the names of the calls that the runtime lacks into assembler. The GNU linker prints the text
# of a section .gnu.warning.NAME wherever NAME is used, before its own "undefined reference".

s/^cu[A-Z].*/& the driver API/
s/^cuda\(Graphics\|GL\|EGL\|VDPAU\)[^ ]*$/& graphics interop/
s/^cuda[^ ]*External\(Memory\|Semaphore\)[^ ]*$/& graphics interop/
s/^cuda\(Ipc\|MemPool\(Ex\|Im\)port\)[^ ]*$/& sharing between processes/
s/^cudaLibrary[^ ]*$/& loading PTX or cubin/
s/^[^ ]*$/& this call/
s/^\([^ ]*\) \(.*\)/.section .gnu.warning.\1; .string "cuda_emulation does not emulate \2 (\1)"/

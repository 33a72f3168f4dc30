# Turns the names of the calls that the runtime lacks into assembler. The GNU linker prints the text
# of a section .gnu.warning.NAME wherever NAME is used, before its own "undefined reference".

s/^cuda\(Graphics\|EGL\|VDPAU\)[^ ]*$/& graphics interop other than with OpenGL/
s/^cuda[^ ]*External\(Memory\|Semaphore\)[^ ]*$/& graphics interop other than with OpenGL/
s/^cuda\(Ipc\|MemPool\(Ex\|Im\)port\)[^ ]*$/& sharing between processes/
s/^cudaLibrary[^ ]*$/& loading PTX or cubin/
s/^[^ ]*$/& this call/
s/^\([^ ]*\) \(.*\)/.section .gnu.warning.\1; .string "cuda_emulation does not emulate \2 (\1)"/

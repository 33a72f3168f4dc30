#include "support.h"
#include "compile/quoting.h"
#include "emulate/flags.h"
#include "emulate/toolchain.h"
#include "options.h"

TEST(options_are_read_in_each_spelling)
{
    static const char *const rows[][3] = {
        { "-t4", "-t", "4" },
        { "--threads|0", "-t", "0" },
        { "--std=c++20", "-std", "c++20" },
        { "-O3", "-O", "3" },
        { "-DA=1", "-D", "A=1" },
        { "--device-debug", "-G", "" },
        { "-arch|sm_80|--gpu-architecture=sm_90", "-arch", "sm_90" },
        { "-Xptxas|-v", "-v", NULL },
        { "-Xcompiler|-t4", "-t", NULL },
    };
    EACH (row, rows) {
        const Options options = options_read(list((*row)[0]));
        const char *value = options_value(&options, (*row)[1]);
        assert_string_equal(value ? value : "none", (*row)[2] ? (*row)[2] : "none");
    }
}

TEST(options_have_roles)
{
    Options options = options_read(list("-Xptxas|-v|-w"));
    assert_null(options_with_role(&options, DriverRole));
    options = options_read(list("-w|--keep-dir|a"));
    assert_words(options_with_role(&options, DriverRole)->words, "--keep-dir|a");
}

TEST(options_mean_flags_to_a_cxx_compiler)
{
    static const char *const rows[][2] = {
        { "-D|A=1,B|-UC", "-DA=1|-DB|-UC" },
        { "-DPAIR=4\\,5", "-DPAIR=4,5" },
        { "-I|\"a,b\",c", "-Ia,b|-Ic" },
        { "--pre-include=a.h", "--include=a.h" },
        { "-Xcompiler|-O1 '-Da b',-g", "-O1|-Da b|-g" },
        { "-Xptxas|-DA|--use_fast_math", "" },
        { "--default-stream|per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1" },
        { "--default-stream|legacy|-rdc=false", "" },
        { "-rdc|true", "-D__CUDACC_RDC__" },
    };
    EACH (row, rows)
        assert_words(options_read(list((*row)[0])).host_flags, (*row)[1]);
}

TEST(options_come_from_the_environment_and_from_files_in_order)
{
    write_file("outer", "\xef\xbb\xbf-DB -optf inner\r\n");
    write_file("inner", "\"-DC=a b\"");
    setenv("NVCC_PREPEND_FLAGS", " -DA", 1);
    setenv("NVCC_APPEND_FLAGS", "-D E", 1);
    const Options options = options_read(list("--options-file=outer|-DD"));
    unsetenv("NVCC_PREPEND_FLAGS");
    unsetenv("NVCC_APPEND_FLAGS");
    assert_words(options.host_flags, "-DA|-DB|-DC=a b|-DD|-DE");
    assert_words(options.files, "outer|inner");
}

TEST(host_flags_are_quoted_for_nvcc)
{
    static const char *const rows[][2] = {
        { "-O2|-std=c++17|-flto|-pedantic|-MMD", "-Xcompiler=-O2" },
        { "-DA=a,b|-D|B=\"$x\"", "-DA=a\\,b|-D|B=\\\"\\\\$x\\\"" },
        { "-Wl,-z|-Iit's", "-Xcompiler='-Wl\\,-z'|-Xcompiler='-Iit'\\\\''s'" },
        { "-include|a,b.h|-include|c d.h", "-include|\"a,b.h\"|-include|c d.h" },
    };
    EACH (row, rows)
        assert_words(quote_host_flags(list((*row)[0])), (*row)[1]);
    const char *const awkward = "-Ia, 'b' \"c\" \\d|-isystem|$e";
    assert_words(options_read(quote_host_flags(list(awkward))).host_flags, awkward);
}

TEST(emulated_passes_get_their_own_flags)
{
    const Options options = options_read(
            list("-gencode|arch=compute_90a,code=sm_90a|-arch=sm_86|--fmad=false|-std=c++20"));
    const PassFlags flags = flags_of_passes(
            list("-O2|-ffast-math|-pedantic|-fipa-pta|--param|a=1|-fshort-enums"), &options);
    assert_true(words_contain(flags.device, "-D__CUDA_ARCH__=860"));
    assert_null(words_last_match(flags.host, "-D__CUDA_ARCH__* -pedantic"));
    assert_true(words_contain(flags.host, "-ffast-math"));
    assert_false(words_contain(flags.device, "-ffast-math"));
    assert_string_equal(words_last_match(flags.device, "-ffp-contract=*"), "-ffp-contract=off");
    assert_string_equal(words_last_match(flags.host, "-std=*"), "-std=gnu++20");
    assert_null(words_last_match(flags.host, "-fipa-pta --param a=1"));
    assert_true(words_contain(flags.device, "-fshort-enums"));
    assert_false(words_contain(flags.lowering, "--fuse"));
    assert_false(flags.is_separable);
}

TEST(clang_takes_the_target_and_headers_of_the_projects_compiler)
{
    const Toolchain gcc = toolchain_read("Target: aarch64-linux-gnu\n"
                                         "gcc version 13.3.0 (Ubuntu)\n"
                                         "COLLECT_GCC_OPTIONS='-D' 'A=b c' '-E' '-v'\n"
                                         "#include <...> search starts here:\n"
                                         " /no such/c++\n"
                                         "End of search list.\n");
    assert_true(gcc.is_gcc);
    assert_words(gcc.flags,
                 "-nostdlibinc|--target=aarch64-linux-gnu|-fclang-abi-compat=17|-DA=b c|"
                 "-isystem|/no such/c++");
    const Toolchain clang = toolchain_read("Debian clang version 19.1.7\n");
    assert_false(clang.is_gcc);
    assert_words(clang.flags, "-nostdlibinc");
    assert_words(toolchain_probe(list("g++"), list("-O2|--sysroot|/s|-Ia|-m64")),
                 "env|LC_ALL=C|g++|--sysroot|/s|-m64|-E|-v|-x|c++|/dev/null");
}

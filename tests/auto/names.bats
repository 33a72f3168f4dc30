#!/usr/bin/env bats
# Names are text.

load helpers

setup() {
    enter_project
    value_program 7
}

# bats test_tags=linux
@test "headers whose names mean something to make are followed" {
    local names=('a;b' 'c|d' '50%' 'e*f?' 'g[1]' 'h(i).h' 'j=k:l' $'tab\there' 'é&~') name
    for name in "${names[@]}"; do
        write "$name/$name" ''
        echo "#include \"$name/$name\"" >>k.cu
    done
    project 'SOURCES = main.cpp k.cu'
    builds_and_prints 7
    build -q
    for name in "${names[@]}"; do
        touch -r "$name/$name" date
        touch "$name/$name"
        run -1 build -q
        touch -r date "$name/$name"
        build -q
    done
    rm -r -- "${names[@]}"
    value_program 8
    build
    prints 8 "$BUILD/app"
}

# bats test_tags=linux
@test "long paths and commas build, link as device code and rebuild" {
    local deep wide
    deep=$(printf 'a_folder_with_a_long_name_%s/' {0..9})
    wide=$(printf '漢字のフォルダ%s/' {10..22})
    write "one/${deep}k.cu" '__device__ int one() { return 1; }' 'int a() { return 1; }'
    write "two/${deep}k.cu" 'int b() { return 20; }'
    write "${wide}k,1.cu" 'int c() { return 300; }'
    value_program 'a() + b() + c()' 'int a(), b(), c();'
    project 'CONFIG += cuda_rdc' "SOURCES = main.cpp k.cu one/${deep}k.cu two/${deep}k.cu \$\$files(k?1.cu, true)"
    LC_ALL=C.UTF-8 builds_and_prints 321
    build -q
    build clean
    prints '' find "$BUILD" -name '*.o'
}

# bats test_tags=windows:qt6
@test "an error in the project's own include/cuda or include/thrust opens its own line" {
    local folder
    for folder in cuda thrust cub QtCuda; do
        write "include/$folder/own.cuh" "template <class T> void in_$folder(T t) { t.missing(); }"
        printf '%s\n' "#include \"include/$folder/own.cuh\"" "void use_$folder() { in_$folder(1); }" >>k.cu
    done
    project 'SOURCES = k.cu'
    configure
    run ! build
    for folder in cuda thrust cub QtCuda; do
        [[ $output == *$'\n'"../my project/include/$folder/own.cuh:1:"+([0-9])": error: expression must have class type"* ]]
    done
}

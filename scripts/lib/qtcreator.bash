# Gives the tests the Qt Creator of a later Debian release than this machine's. Needs setup.bash.
#
# The packages, with every library that they need, are unpacked below .deps and nothing is installed.
# Only Qt Creator's own programs are pointed at those libraries, so the qmake, compiler and debugger
# that it starts are this machine's.

# Prints the address of the Debian archive that apt uses here, or fails on another distribution.
debian_archive() {
    # shellcheck disable=SC2016 # the field is apt's
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 2>/dev/null | head -n 1 | grep .
}

# unpack_suite_packages SUITE ROOT PACKAGE...: as if no package were installed, so that libc comes too.
unpack_suite_packages() {
    local suite=$1 root=$2 state=$2/apt package
    # apt checks signatures as another user, who cannot write to a test's own temporary folder.
    local -x TMPDIR=/tmp
    mkdir -p "$state"/{lists,archives}/partial
    touch "$state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_archive) $suite main" >"$state/sources.list"
    cat >"$state/apt.conf" <<END
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "-";
Dir::State "$state";
Dir::State::Status "$state/status";
Dir::Cache "$state";
Acquire::Languages "none";
APT::Install-Recommends "false";
END
    apt-get -qq -c "$state/apt.conf" update --error-on=any || return
    apt-get -qq -c "$state/apt.conf" install --yes --download-only "${@:3}" || return
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$root" || return
    done
    rm -r "$state"
}

# relocate_qtcreator ROOT
relocate_qtcreator() {
    local usr=$1/usr libraries loader file folder
    libraries=$usr/lib/$(uname -m)-linux-gnu
    loader=$(echo "$libraries"/ld-linux*.so.?)
    # A program's RPATH serves every library but one with a RUNPATH of its own.
    while IFS= read -r file; do
        patchelf --add-rpath "$libraries:$libraries/libproxy" "$file" || return
    done < <(find "$libraries" "$usr"/lib/llvm-*/lib -type f -name '*.so*' -exec readelf --dynamic {} + 2>/dev/null |
        awk '/^File: / { file = substr($0, 7) } /\(RUNPATH\)/ { print file }')
    for file in "$usr"/bin/qtcreator "$usr"/libexec/qtcreator/* "$usr"/lib/llvm-*/bin/clangd; do
        folder=$(patchelf --print-rpath "$file" 2>/dev/null) || continue
        patchelf --force-rpath --set-rpath "$libraries${folder:+:$folder}" "$file" &&
            patchelf --set-interpreter "$loader" "$file" || return
    done
    printf '%s\n' '[Paths]' "Prefix=$usr" "Plugins=$libraries/qt6/plugins" "QmlImports=$libraries/qt6/qml" |
        tee "$usr/bin/qt.conf" >"$usr/libexec/qtcreator/qt.conf"
}

# debian_qtcreator SUITE: prints a folder for PATH with that suite's qtcreator and clangd alone,
# downloading them the first time. Several processes may call it at once.
debian_qtcreator() (
    local root=$KIT_ROOT/.deps/qtcreator-$1
    mkdir -p "${root%/*}" && exec 9>"$root.lock" && flock 9 || exit
    # The programs hold their absolute paths. In a checkout that was moved, this link dangles.
    if [ ! -x "$root/path/qtcreator" ]; then
        say "unpacking Qt Creator from Debian $1 into $root"
        rm -rf "$root"
        unpack_suite_packages "$1" "$root" qtcreator >&2 || die "could not get Qt Creator from Debian $1; apt's message is above"
        relocate_qtcreator "$root" || die "could not relocate $root"
        mkdir "$root/path.part"
        ln -s "$root"/usr/{bin/qtcreator,lib/llvm-*/bin/clangd} "$root/path.part" && mv "$root"/path{.part,} || exit
    fi
    echo "$root/path"
)

# Sets up what a GPU's rules and the emulator's have in common.
# Reads: CUDA_OBJECTS_DIR, OBJECTS_DIR, _cuda_root, which is empty in a project that has no CUDA of its own.
# Sets: _cuda_objects_dir; _cuda_file_prefix, with which this project's own files there begin; DISTFILES.

include(syntax.pri)
include(rules.pri)
include(headers.pri)
include(moc.pri)

_cuda_objects_dir = $$join(CUDA_OBJECTS_DIR, " ")
isEmpty(_cuda_objects_dir): _cuda_objects_dir = $$first(OBJECTS_DIR)
_cuda_objects_dir = $$relative_path($$absolute_path($$_cuda_objects_dir, $$OUT_PWD), $$OUT_PWD)
build_pass:!contains(_cuda_objects_dir, ".*$$lower($$BUILD_PASS).*"): \
    _cuda_objects_dir = $$clean_path($$_cuda_objects_dir/$$lower($$BUILD_PASS))
# Several projects may share the folder.
_cuda_file_prefix = $$clean_path($$_cuda_objects_dir/$$replace(TARGET, "[^\\w.-]", _).cuda)

!isEmpty(_cuda_root): _cuda_added_dirs = $$_cuda_addedIncludeDirs()
for(_cuda_incdir, _cuda_added_dirs): _cuda_addIncludeDir($$_cuda_incdir)
_cuda_trackProject()

# A library's .prl file tells its users what to link, and whether they owe it a device link.
staticlib: CONFIG *= create_prl

# Of a qmake-cuda inside the project, "make dist" packs only the files that qmake knows of.
for(_cuda_part, $$list(features src)) {
    _cuda_part_dir = $$_cuda_kitPath($$_cuda_part)
    !contains(_cuda_part_dir, "$$re_escape($$_PRO_FILE_PWD_)/.*"): break()
    _cuda_kit_files = $$files($$_cuda_part_dir/*, true)
    DISTFILES += $$find(_cuda_kit_files, "\\.\\w+$")
}

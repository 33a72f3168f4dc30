#include "contexts.h"

#include "support.h"

#include <dlfcn.h>

enum {
    EGL_NONE = 0x3038,
    EGL_DRAW = 0x3059,
    EGL_READ = 0x305A,
    EGL_CONTEXT_CLIENT_VERSION = 0x3098,
    EGL_OPENGL_ES_API = 0x30A0,
    EGL_OPENGL_API = 0x30A2,
    GLX_SCREEN = 0x800C,
    GLX_FBCONFIG_ID = 0x8013,
    GLX_RGBA_TYPE = 0x8014
};

// Calls a function of EGL's or GLX's, whose parameters have the types of these arguments.
#define CALL(context, result, name, ...) ((result(*)())(context)->find(#name))(__VA_ARGS__)

// Looks only in libraries that the program has loaded.
static void *find_loaded(const char *file, const char *name)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    REQUIRE(library, NULL);
    void *function = dlsym(library, name);
    dlclose(library);
    return function;
}

struct gl_context cuemu_gl_current_context(void)
{
    struct gl_context it = { .find = find_loaded("libEGL.so.1", "eglGetProcAddress"),
                             .is_egl = true };
    it.handle = it.find ? CALL(&it, void *, eglGetCurrentContext, ) : NULL;
    if (it.handle) {
        it.display = CALL(&it, void *, eglGetCurrentDisplay, );
        it.draw = CALL(&it, void *, eglGetCurrentSurface, EGL_DRAW);
        it.read = CALL(&it, void *, eglGetCurrentSurface, EGL_READ);
        return it;
    }
    it = (struct gl_context){ .find = find_loaded("libGLX.so.0", "glXGetProcAddressARB") };
    if (!it.find)
        it.find = find_loaded("libGL.so.1", "glXGetProcAddressARB");
    it.handle = it.find ? CALL(&it, void *, glXGetCurrentContext, ) : NULL;
    REQUIRE(it.handle, (struct gl_context){ 0 });
    it.display = CALL(&it, void *, glXGetCurrentDisplay, );
    it.draw = CALL(&it, void *, glXGetCurrentDrawable, );
    it.read = CALL(&it, void *, glXGetCurrentReadDrawable, );
    return it;
}

struct gl_share_group cuemu_gl_mark_group(const struct gl *gl)
{
    return (struct gl_share_group){ cuemu_gl_current_context(), gl->is_embedded,
                                    gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0) };
}

bool cuemu_gl_is_in_group(const struct gl *gl, const struct gl_share_group *group)
{
    return gl->IsSync(group->mark);
}

void cuemu_gl_unmark_group(const struct gl *gl, const struct gl_share_group *group)
{
    if (cuemu_gl_is_in_group(gl, group))
        gl->DeleteSync(group->mark);
}

static bool make_current(const struct gl_context *it)
{
    return it->is_egl
            ? CALL(it, int, eglMakeCurrent, it->display, it->draw, it->read, it->handle)
            : CALL(it, int, glXMakeContextCurrent, it->display, it->draw, it->read, it->handle);
}

static void *create_egl_context(const struct gl_share_group *group)
{
    const struct gl_context *it = &group->member;
    const int attributes[] = { group->is_embedded ? EGL_CONTEXT_CLIENT_VERSION : EGL_NONE, 3,
                               EGL_NONE };
    const int api = CALL(it, int, eglQueryAPI, );
    CALL(it, int, eglBindAPI, group->is_embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    void *created = CALL(it, void *, eglCreateContext, it->display, NULL, it->handle, attributes);
    CALL(it, int, eglBindAPI, api);
    return created;
}

static void *create_glx_context(const struct gl_context *it)
{
    int attributes[] = { GLX_FBCONFIG_ID, 0, 0 };
    int screen = 0;
    int count = 0;
    REQUIRE(!CALL(it, int, glXQueryContext, it->display, it->handle, GLX_FBCONFIG_ID,
                  &attributes[1])
                    && !CALL(it, int, glXQueryContext, it->display, it->handle, GLX_SCREEN,
                             &screen),
            NULL);
    void **found = CALL(it, void **, glXChooseFBConfig, it->display, screen, attributes, &count);
    void *created = count ? CALL(it, void *, glXCreateNewContext, it->display, *found,
                                 GLX_RGBA_TYPE, it->handle, true)
                          : NULL;
    free(found);
    return created;
}

static int ignore_error(void *display, void *error)
{
    (void)display, (void)error;
    return 0;
}

bool cuemu_gl_enter_group(const struct gl_share_group *group, struct gl_excursion *excursion)
{
    struct gl_context *to = &excursion->to;
    excursion->from = cuemu_gl_current_context();
    REQUIRE(excursion->from.find && excursion->from.is_egl == group->member.is_egl, false);
    *to = (struct gl_context){
        group->member.find, group->member.is_egl, group->member.display, NULL, NULL, NULL
    };

    // Xlib's own handler would end the program.
    void *(*set_handler)(void *) =
            to->is_egl ? NULL : find_loaded("libX11.so.6", "XSetErrorHandler");
    void *handler = set_handler ? set_handler(ignore_error) : NULL;
    to->handle = to->is_egl ? create_egl_context(group) : create_glx_context(&group->member);
    const bool is_current = to->handle && make_current(to);
    if (to->handle && !is_current)
        cuemu_gl_leave_group(excursion);
    if (set_handler)
        set_handler(handler);
    return is_current;
}

void cuemu_gl_leave_group(const struct gl_excursion *excursion)
{
    const struct gl_context *it = &excursion->to;
    make_current(&excursion->from);
    if (it->is_egl)
        CALL(it, int, eglDestroyContext, it->display, it->handle);
    else
        CALL(it, void, glXDestroyContext, it->display, it->handle);
}

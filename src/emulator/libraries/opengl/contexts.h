// OpenGL's contexts, of EGL or of GLX, and the groups of them that share objects.

#ifndef CUEMU_OPENGL_CONTEXTS_H
#define CUEMU_OPENGL_CONTEXTS_H

#include "gl.h"

typedef void *function_finder(const char *name);

struct gl_context
{
    function_finder *find; // null for no context
    bool is_egl;
    void *display, *handle, *draw, *read;
};

struct gl_context cuemu_gl_current_context(void);

struct gl_share_group
{
    struct gl_context member;
    bool is_embedded;
    void *mark; // a sync object, which the group alone knows
};

struct gl_share_group cuemu_gl_mark_group(const struct gl *gl);
bool cuemu_gl_is_in_group(const struct gl *gl, const struct gl_share_group *group);
void cuemu_gl_unmark_group(const struct gl *gl, const struct gl_share_group *group);

struct gl_excursion
{
    struct gl_context from, to;
};

// Makes a new context of a group current, until it is left. Fails if the group's member is gone.
bool cuemu_gl_enter_group(const struct gl_share_group *group, struct gl_excursion *excursion);
void cuemu_gl_leave_group(const struct gl_excursion *excursion);

#endif

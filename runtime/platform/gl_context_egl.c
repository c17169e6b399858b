// gl_context.h through EGL, for Linux and its kin.
#include "platform/gl_context.h"

#if defined(__APPLE__)

// macOS has no EGL. Its windows draw with OpenGL themselves.
GlContext *gl_context_create(Error *error) {
    error_set(error, "on macOS only the window has OpenGL");
    return NULL;
}

bool gl_context_enter(GlContext *context, Error *error) {
    (void)context;
    return error_set(error, "there is no context");
}

void gl_context_leave(GlContext *context) {
    (void)context;
}

#elif !defined(_WIN32)

#include "platform/glfw.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

struct GlContext {
    EGLDisplay display;
    EGLContext handle;
    GLFWwindow *interrupted; // the window whose context was current, or NULL
};

// libepoxy ends the process if it cannot load a library, so each is tried first.
static bool load_libraries(Error *error) {
    if (!dlopen("libEGL.so.1", RTLD_LAZY)) return error_set(error, "libEGL.so.1 is not installed");
    return dlopen("libGL.so.1", RTLD_LAZY) || dlopen("libOpenGL.so.0", RTLD_LAZY) ||
           error_set(error, "libGL.so.1 is not installed");
}

static EGLContext create_on(EGLDisplay display) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}

// Mesa's surfaceless platform needs no display. Other drivers are tried by their default one.
GlContext *gl_context_create(Error *error) {
    if (!load_libraries(error)) return NULL;
    GlContext context = {0};
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        context.display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
        context.handle = create_on(context.display);
    }
    if (!context.handle) {
        context.display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
        context.handle = create_on(context.display);
    }
    if (!context.handle) {
        error_set(error, "EGL has no driver for OpenGL 3.3");
        return NULL;
    }
    GlContext *kept = NEW(GlContext);
    *kept = context;
    return kept;
}

// EGL refuses while a context of GLX is current, as the window's may be.
bool gl_context_enter(GlContext *context, Error *error) {
    context->interrupted = glfwGetCurrentContext();
    if (context->interrupted) glfwMakeContextCurrent(NULL);
    if (eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle)) return true;
    gl_context_leave(context);
    return error_set(error, "EGL cannot draw without a window here");
}

void gl_context_leave(GlContext *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context->interrupted) glfwMakeContextCurrent(context->interrupted);
}

#endif

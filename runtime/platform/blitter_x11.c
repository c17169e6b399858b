// The blitter for X11, which shares its pixels with the server where it can.
#include "platform/blitter.h"

#if !defined _WIN32 && !defined __APPLE__

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <sys/shm.h>

// Weak, because Debian's Wayland build of GLFW takes the place of the X11 one and lacks these.
__attribute__((weak)) Display *glfwGetX11Display(void);
__attribute__((weak)) Window glfwGetX11Window(GLFWwindow *window);

enum { COLOR_DEPTH = 24, BITS_PER_PIXEL = 32, RED_MASK = 0xFF0000, OWNER_ONLY = 0600 };

struct BlitterState {
    Display *display;
    Window window;
    GC context;
    XImage *image;
    XShmSegmentInfo segment; // the image's pixels, if the server shares them; else `shmaddr` is NULL
};

static Visual *default_visual(Display *display) {
    return DefaultVisual(display, DefaultScreen(display));
}

static bool is_usable(void) {
    Display *display = glfwGetX11Display ? glfwGetX11Display() : NULL;
    return display && DefaultDepth(display, DefaultScreen(display)) == COLOR_DEPTH &&
           default_visual(display)->red_mask == RED_MASK && ImageByteOrder(display) == LSBFirst;
}

static BlitterState *create(GLFWwindow *window) {
    BlitterState *state = NEW(BlitterState);
    state->display = glfwGetX11Display();
    state->window = glfwGetX11Window(window);
    state->context = XCreateGC(state->display, state->window, 0, NULL);
    return state;
}

static void free_image(BlitterState *state) {
    if (!state->image) return;
    if (state->segment.shmaddr) {
        XShmDetach(state->display, &state->segment);
        shmdt(state->segment.shmaddr);
        state->image->data = NULL;
    }
    state->image->obdata = NULL;
    XDestroyImage(state->image);
}

static void destroy(BlitterState *state) {
    free_image(state);
    XFreeGC(state->display, state->context);
    mem_free(state);
}

static int ignore_error(Display *display, XErrorEvent *event) {
    (void)display;
    (void)event;
    return 0;
}

// A server on another machine, or outside our container, answers with an error that would end the program.
// The count of the segment's users tells whether it got through.
static bool server_attaches(Display *display, XShmSegmentInfo *segment) {
    XErrorHandler handler = XSetErrorHandler(ignore_error);
    XShmAttach(display, segment);
    XSync(display, False);
    XSetErrorHandler(handler);
    struct shmid_ds status;
    return shmctl(segment->shmid, IPC_STAT, &status) == 0 && status.shm_nattch > 1;
}

static bool share_memory(Display *display, XShmSegmentInfo *segment, size_t bytes) {
    if (!XShmQueryExtension(display)) return false;
    segment->shmid = shmget(IPC_PRIVATE, bytes, IPC_CREAT | OWNER_ONLY);
    if (segment->shmid < 0) return false;
    segment->shmaddr = shmat(segment->shmid, NULL, 0);
    segment->readOnly = True;
    bool mapped = (intptr_t)segment->shmaddr != -1, shared = mapped && server_attaches(display, segment);
    shmctl(segment->shmid, IPC_RMID, NULL); // it goes with its last user, even after a crash
    if (mapped && !shared) shmdt(segment->shmaddr);
    return shared;
}

static void create_image(BlitterState *state, Size size) {
    size_t bytes = (size_t)size.width * size.height * sizeof(uint32_t);
    bool shared = share_memory(state->display, &state->segment, bytes);
    if (!shared) state->segment.shmaddr = NULL;
    char *pixels = shared ? state->segment.shmaddr : mem_zeroed(1, bytes);
    state->image = XCreateImage(state->display, default_visual(state->display), COLOR_DEPTH, ZPixmap, 0,
                                pixels, size.width, size.height, BITS_PER_PIXEL, 0);
    state->image->obdata = (char *)&state->segment; // where XShmPutImage looks for it
}

static uint32_t *canvas(BlitterState *state, Size size) {
    if (!state->image || !size_equal(size, (Size){state->image->width, state->image->height})) {
        free_image(state);
        create_image(state, size);
    }
    return (uint32_t *)state->image->data;
}

static void show(BlitterState *state) {
    XImage *image = state->image;
    if (state->segment.shmaddr)
        XShmPutImage(state->display, state->window, state->context, image, 0, 0, 0, 0, image->width,
                     image->height, False);
    else
        XPutImage(state->display, state->window, state->context, image, 0, 0, 0, 0, image->width,
                  image->height);
    XSync(state->display, False); // the server must have read the pixels before they are painted again
}

const Blitter *native_blitter(void) {
    static const Blitter x11_blitter = {create, destroy, canvas, show};
    return is_usable() ? &x11_blitter : NULL;
}

#endif

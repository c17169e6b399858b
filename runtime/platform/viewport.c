#include "platform/viewport.h"

#include "base/geometry.h"

#include <math.h>

Viewport viewport_fit(Size picture, Size window, Scaling scaling) {
    // A minimised window has no size at all.
    if (window.width < 1 || window.height < 1) window = (Size){1, 1};
    double scale = fmin((double)window.width / picture.width, (double)window.height / picture.height);
    if (scaling == SCALING_INTEGER && scale >= 1) scale = floor(scale);

    int width = clamp_int((int)lround(picture.width * scale), 1, window.width);
    int height = clamp_int((int)lround(picture.height * scale), 1, window.height);
    return (Viewport){window, (window.width - width) / 2, (window.height - height) / 2, width, height};
}

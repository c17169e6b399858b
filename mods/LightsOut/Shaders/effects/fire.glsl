// Makes a picture of a flame waver and lean.

uniform vec4 _Time;       // filled in for us; _Time.y is in seconds
uniform float wind = 0.0; // from 0 to 1; wick.lua sets it

vec4 effect(vec4 tint, sampler2D image, vec2 uv, vec2 screen) {
    // Whole rows of the picture move together, so that it still looks like pixel art.
    float height = floor(uv.y * 28.0) / 28.0;
    float waver = sin(height * 9.0 - _Time.y * 8.0) + 0.5 * sin(height * 17.0 - _Time.y * 13.0);

    // The tip moves most, and the foot not at all.
    uv.x -= height * (waver * 0.08 + wind * height * 0.45);
    uv.y *= 1.0 + 0.06 * sin(_Time.y * 11.0);
    return texture(image, uv) * tint;
}

// Darkens the whole screen, except around some lights.

uniform vec4 lights[24]; // x, y, radius and strength; those that the script leaves out are zero
uniform float gloom;     // from 0 to 1

const vec3 NIGHT = vec3(0.10, 0.11, 0.24);
const vec3 FIRELIGHT = vec3(1.0, 0.62, 0.25);

vec4 effect(vec4 tint, sampler2D image, vec2 uv, vec2 screen) {
    float light = 0.0;
    for (int i = 0; i < 24 && lights[i].z > 0.0; i++) {
        float nearness = max(1.0 - distance(screen, lights[i].xy) / lights[i].z, 0.0);
        light += nearness * nearness * lights[i].w;
    }
    light = floor(light * 12.0) / 12.0; // in rings

    // The menus, in the lower half, must stay easy to read.
    float dark = gloom * mix(0.2, 1.0, smoothstep(225.0, 245.0, screen.y));
    vec3 lighting = min(mix(vec3(1.0), NIGHT, dark) + FIRELIGHT * light * 2.0, 1.3);
    vec3 haze = FIRELIGHT * light * 0.18;
    return vec4(texture(image, uv).rgb * lighting + haze, 1.0);
}

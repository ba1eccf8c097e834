// Comes before every shader. Positions are in body heights from the eye, along the world's axes.

// The twin of FrameUniforms in frame.hpp, which explains it.
layout(std140) uniform Frame {
  mat4 to_clip;
  vec4 view_right;
  vec4 view_up;
  vec4 view_forward;
  vec4 world_up;
  vec4 to_sun;
  vec4 sun_color;
  vec4 sky_color;
  vec4 horizon_color;
  vec4 ambient_color;
  vec4 bounce_color;
  vec4 fog_color;
  vec4 cloud_across;
  vec4 cloud_along;
  vec4 shadow_across;
  vec4 shadow_along;
  vec4 cascades[3];
};

// From linear light to the screen. The darker tones are kept, and the bright ones bend towards white instead of
// clipping. A square root and a parabola stand in for the sRGB curve, since powers are slow in software.
vec3 to_screen(vec3 light) {
  const float knee = 0.7;
  vec3 over = max(light - knee, 0.0);
  vec3 root = sqrt(clamp(light, 0.0, knee) + over * (1.0 - knee) / (over + (1.0 - knee)));
  return root * (1.145 - 0.145 * root);
}

vec3 from_srgb(vec3 color) { return color * color * (0.72 + 0.28 * color); }

// The fog is brighter towards the sun, in the same way over the ground and in the sky, so that the two meet.
vec3 fog_towards(vec3 direction) {
  float near_sun = max(dot(direction, to_sun.xyz), 0.0);
  near_sun *= near_sun;
  return fog_color.rgb + sun_color.rgb * (0.16 * sky_color.w * near_sun * near_sun);
}

// Comes before every shader. Positions are in body heights from the eye, in axes whose z points at the sun.
//
// Fragment shaders get their values from the vertex shader and read no uniforms. In Mesa's software renderer, each
// number that is read from a uniform costs about as much as six that are interpolated.

// The twin of FrameUniforms in frame.hpp, which explains it.
layout(std140) uniform Frame {
  mat4 to_clip;
  vec4 view_right;
  vec4 view_up;
  vec4 view_forward;
  vec4 world_up;
  vec4 sun_color;
  vec4 sky_color;
  vec4 horizon_color;
  vec4 ambient_color;
  vec4 fog_color;
  vec4 cloud_across;
  vec4 cloud_along;
  vec4 cascades[3];
};

// From linear light to the screen. The darker tones are kept, and the bright ones bend towards white instead of
// clipping. A square root and a parabola stand in for the sRGB curve, since powers are slow in software.
vec3 tone_map(vec3 light) {
  const float knee = 0.7;
  vec3 over = max(light - knee, 0.0);
  vec3 root = sqrt(clamp(light, 0.0, knee) + over * (1.0 - knee) / (over + (1.0 - knee)));
  return root * (1.145 - 0.145 * root);
}

vec3 from_srgb(vec3 color) { return color * color * (0.72 + 0.28 * color); }

// The fog is brighter towards the sun, in the same way over the ground and in the sky, so that the two meet.
vec3 fog_towards(float sunward, vec3 fog, float openness) {
  float near_sun = max(sunward, 0.0);
  near_sun *= near_sun;
  return fog * (1.0 + vec3(0.3, 0.2, 0.06) * (openness * near_sun * near_sun));
}

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in

uniform sampler2D near_end;
uniform sampler2D far_end;

// See peeling.hpp. A greater depth is nearer.
void clip_to_slice() {
#ifdef NEAR_END
  if (gl_FragCoord.z >= texelFetch(near_end, ivec2(gl_FragCoord.xy), 0).r) discard;
#endif
#ifdef FAR_END
  if (gl_FragCoord.z < texelFetch(far_end, ivec2(gl_FragCoord.xy), 0).r) discard;
#endif
}
#endif

// Prepended to every shader. Positions are camera-relative, in body heights, with z pointing at the sun.
//
// Fragment shaders get their values from the vertex shader and read no uniforms. In Mesa's software renderer, each
// number that is read from a uniform costs about as much as six that are interpolated.

// Must match FrameUniforms in frame.hpp, which documents the fields.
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

// From linear light to display values. Dark tones are kept, and bright ones roll off towards white instead of clipping.
// A square root and a parabola approximate the sRGB curve, since pow is slow in software.
vec3 tone_map(vec3 light) {
  const float knee = 0.7;
  vec3 over = max(light - knee, 0.0);
  vec3 root = sqrt(clamp(light, 0.0, knee) + over * (1.0 - knee) / (over + (1.0 - knee)));
  return root * (1.145 - 0.145 * root);
}

vec3 from_srgb(vec3 color) { return color * color * (0.72 + 0.28 * color); }

// The fog is brighter towards the sun. Surfaces and the sky share this function, so that they match at the horizon.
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

// See depth_peeling.hpp. With reversed Z, a greater depth is nearer.
void clip_to_slice() {
#ifdef NEAR_END
  if (gl_FragCoord.z >= texelFetch(near_end, ivec2(gl_FragCoord.xy), 0).r) discard;
#endif
#ifdef FAR_END
  if (gl_FragCoord.z < texelFetch(far_end, ivec2(gl_FragCoord.xy), 0).r) discard;
#endif
}
#endif

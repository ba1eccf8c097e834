// The mesh shader. It is compiled once for each combination of the features in programs.hpp that is used, since a
// software renderer pays for both sides of a branch.

#ifdef TEXTURED
// z is the alpha cutoff.
VARYING vec3 uv;
#endif
#ifndef DEPTH_ONLY
VARYING float alpha;
#if defined(LIT_BY_VERTEX)
VARYING vec3 front_color;
VARYING vec3 back_color;
#elif defined(FOGGED_BY_VERTEX)
VARYING vec3 front_in_shade;
VARYING vec3 front_in_sun;
VARYING vec3 back_in_shade;
VARYING vec3 back_in_sun;
VARYING ShadowCoords shadow_coords;
#else
VARYING SurfacePoint point;
VARYING ShadowCoords shadow_coords;
#endif
#endif

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_color;
layout(location = 4) in vec3 axis_x;
layout(location = 5) in vec3 axis_y;
layout(location = 6) in vec3 axis_z;
layout(location = 7) in vec3 origin;
layout(location = 8) in vec4 tint;
layout(location = 9) in vec4 lean;

uniform vec4 material_color;
// The material's sway, the mesh's lowest y, and one over its height.
uniform vec3 sway;
// The alpha cutoff, the glow and the translucence.
uniform vec3 material_params;

vec3 to_cascade(vec3 position, vec4 cascade) {
  return (position - cascade.xyz) * cascade.w * vec3(1.0, 1.0, 1.0 / SHADOW_DEPTH);
}

// The side of the sky that holds the sun is brighter, which keeps shapes readable in the shade. What faces down gets
// less of the sky.
vec2 light_on(vec3 normal) {
  float sunlight = max(normal.z, 0.0) + material_params.z * (0.5 - 0.5 * normal.z);
  float skylight = (0.77 + 0.23 * dot(normal, world_up.xyz)) * (0.9 + 0.14 * normal.z);
  return mix(vec2(sunlight, skylight), vec2(0.2 * sunlight, 1.0), material_params.y);
}

// Dividing by the squared scales gives the inverse transpose, for mirrored shapes too.
vec3 instance_normal() {
  vec3 squares = vec3(dot(axis_x, axis_x), dot(axis_y, axis_y), dot(axis_z, axis_z));
  vec3 normal = mat3(axis_x, axis_y, axis_z) * (vertex_normal / max(squares, 1e-20));
  return normal * inversesqrt(max(dot(normal, normal), 1e-30));
}

SurfacePoint point_at(vec3 position, vec3 normal) {
  vec3 base = vertex_color * material_color.rgb * tint.rgb;
  SurfacePoint point;
  point.in_fog = position * fog_color.w;
  point.fog = fog_color.rgb;
  point.openness = sky_color.w;
  point.sunlit = base * sun_color.rgb;
  point.shaded = base * mix(ambient_color.rgb, vec3(1.2), material_params.y);
  point.front = light_on(normal);
#ifdef DETAIL
  // A blade of grass is too thin to have a dark side.
  point.back = point.front;
#else
  point.back = light_on(-normal);
#endif
  return point;
}

ShadowCoords shadow_coords_of(vec3 position, vec3 normal) {
#ifdef HIGH_QUALITY
  const vec3 bias = vec3(0.0);
#else
  vec3 bias = normal_bias(normal);
#endif
  return ShadowCoords(to_cascade(position, cascades[0]) + bias, to_cascade(position, cascades[1]) + bias,
                      to_cascade(position, cascades[2]) + bias);
}

void main() {
  float share = (vertex_position.y - sway.y) * sway.z;
  // Parts away from the stem lag behind it, so that leaves flutter.
  float flutter = 1.0 + 0.2 * sin(lean.w + (vertex_position.x + vertex_position.z) * sway.z * 9.0);
  vec3 position = mat3(axis_x, axis_y, axis_z) * vertex_position + origin;
  position += lean.xyz * (sway.x * share * share * flutter);
  gl_Position = to_clip * vec4(position, 1.0);
#ifdef TEXTURED
  uv = vec3(vertex_uv, material_params.x);
#endif
#ifndef DEPTH_ONLY
  alpha = material_color.a * tint.a;
  vec3 normal = instance_normal();
  SurfacePoint here = point_at(position, normal);
#if defined(LIT_BY_VERTEX)
  float sun = sun_visibility(shadow_coords_of(position, normal), vec3(0.0));
  front_color = apply_fog(here, lit_color(here, here.front, sun));
  back_color = apply_fog(here, lit_color(here, here.back, sun));
#elif defined(FOGGED_BY_VERTEX)
  front_in_shade = apply_fog(here, lit_color(here, here.front, 0.0));
  front_in_sun = apply_fog(here, lit_color(here, here.front, 1.0));
  back_in_shade = apply_fog(here, lit_color(here, here.back, 0.0));
  back_in_sun = apply_fog(here, lit_color(here, here.back, 1.0));
  shadow_coords = shadow_coords_of(position, normal);
#else
  point = here;
  shadow_coords = shadow_coords_of(position, normal);
#endif
#endif
}

#else

uniform sampler2D image;

#if defined(DEPTH_ONLY)

void main() {
#ifdef PEELING
  // The boundary is biased slightly behind the surface, so that rounding in another pass cannot clip the surface.
  gl_FragDepth = gl_FragCoord.z * (1.0 - 4e-7) - fwidth(gl_FragCoord.z) / 64.0;
#endif
#ifdef CUT_OUT
  if (texture(image, uv.xy).a < uv.z) discard;
#endif
  clip_to_slice();
}

#elif defined(LIT_BY_VERTEX)

out vec4 pixel;

void main() {
  clip_to_slice();
  pixel = vec4(gl_FrontFacing ? front_color : back_color, alpha);
}

#elif defined(FOGGED_BY_VERTEX)

out vec4 pixel;

void main() {
  clip_to_slice();
  float sun = sun_visibility(shadow_coords, vec3(0.0));
  pixel = vec4(mix(gl_FrontFacing ? front_in_shade : back_in_shade, gl_FrontFacing ? front_in_sun : back_in_sun, sun),
               alpha);
}

#else

out vec4 pixel;

void main() {
  // The face normal, towards the camera. The derivatives are rescaled, since in thin fog their squares would underflow.
  float shrink = 1.0 / length(point.in_fog);
  vec3 face = cross(dFdx(point.in_fog) * shrink, dFdy(point.in_fog) * shrink);
  face *= inversesqrt(max(dot(face, face), 1e-36)) * (dot(face, point.in_fog) > 0.0 ? -1.0 : 1.0);
#ifdef HIGH_QUALITY
  float sun = sun_visibility(shadow_coords, normal_bias(face));
#else
  float sun = sun_visibility(shadow_coords, vec3(0.0));
#endif
  vec4 lit = vec4(lit_color(point, gl_FrontFacing ? point.front : point.back, sun), alpha);

#ifdef TEXTURED
  vec4 texel = texture(image, uv.xy);
  lit.rgb *= from_srgb(texel.rgb);
#ifdef CUT_OUT
  if (texel.a < uv.z) discard;
#else
  lit.a *= texel.a;
#endif
#endif

#ifdef SLOPES
  float flatness = dot(face, world_up.xyz);
  if (flatness < world_up.w && flatness > -0.02) {
    float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 14.0));
    lit.rgb = mix(lit.rgb, vec3(0.8, 0.05, 0.03), 0.35 + 0.25 * stripe);
  }
#endif
  // It comes last, since derivatives are undefined once a neighboring pixel has been discarded.
  clip_to_slice();
  pixel = vec4(apply_fog(point, lit.rgb), lit.a);
}

#endif
#endif

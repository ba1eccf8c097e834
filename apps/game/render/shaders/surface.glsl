// Meshes. It is compiled once for each set of DEPTH_ONLY, TEXTURED, CUT_OUT, SHADOWED, FINE, DETAIL and SLOPES that is
// used, since a software renderer pays for both sides of a branch.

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
uniform vec3 bending;

#ifdef TEXTURED
out vec2 uv;
#endif
#ifndef DEPTH_ONLY
out vec3 position;
out vec3 normal;
out vec4 color;
#endif

void main() {
  mat3 axes = mat3(axis_x, axis_y, axis_z);
  float share = (vertex_position.y - bending.y) * bending.z;
  // Parts away from the stem lag behind it, so that leaves flutter.
  float flutter = 1.0 + 0.2 * sin(lean.w + (vertex_position.x + vertex_position.z) * bending.z * 9.0);
  vec3 placed = axes * vertex_position + origin + lean.xyz * (bending.x * share * share * flutter);
  gl_Position = to_clip * vec4(placed, 1.0);
#ifdef TEXTURED
  uv = vertex_uv;
#endif
#ifndef DEPTH_ONLY
  position = placed;
  // Dividing by the squared scales gives the inverse transpose, for mirrored shapes too.
  vec3 squares = vec3(dot(axis_x, axis_x), dot(axis_y, axis_y), dot(axis_z, axis_z));
  vec3 turned = axes * (vertex_normal / max(squares, 1e-20));
  normal = turned * inversesqrt(max(dot(turned, turned), 1e-30));
  color = vec4(vertex_color, 1.0) * material_color * tint;
#endif
}

#else

// The alpha to cut off at, the glow, and how much sunlight comes through from behind.
uniform vec3 finish;

#ifdef TEXTURED
uniform sampler2D image;
in vec2 uv;
#endif

#ifdef DEPTH_ONLY

void main() {
#ifdef CUT_OUT
  if (texture(image, uv).a < finish.x) discard;
#endif
}

#else

in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 pixel;

#ifdef SHADOWED
uniform sampler2DArrayShadow shadow_maps;

vec3 in_sun_axes(vec3 v) { return vec3(dot(v, shadow_across.xyz), dot(v, shadow_along.xyz), dot(v, to_sun.xyz)); }

// 0 in the middle of a cascade and 1 at its edge.
float outwardness(vec3 point, vec4 cascade) {
  vec3 away = abs(point - cascade.xyz) * cascade.w;
  return max(max(away.x, away.y), away.z / SHADOW_DEPTH);
}

// `lift` is in texels, so it is as small as each cascade allows.
float look_up(vec3 point, vec3 lift, vec4 cascade, float layer) {
  float texel = shadow_across.w;
  vec3 place = ((point - cascade.xyz) * (0.5 * cascade.w) + lift * texel) * vec3(1.0, 1.0, -1.0 / SHADOW_DEPTH) + 0.5;
#ifdef FINE
  float sum = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) sum += texture(shadow_maps, vec4(place.xy + vec2(x, y) * texel, layer, place.z));
  }
  return sum / 9.0;
#else
  return texture(shadow_maps, vec4(place.xy, layer, place.z));
#endif
}

float sunlit_share(vec3 face) {
  vec3 point = in_sun_axes(position);
  vec3 lift = in_sun_axes(face);
  // The surface is lifted just clear of the texels that the filter reads, or it would shade itself in stripes.
  lift *= (lift.z < 0.0 ? -1.0 : 1.0) * (0.25 + shadow_along.w * length(lift.xy));
#ifdef FINE
  float share = 0.0;
  float left = 1.0;
  for (int layer = 0; layer < 3 && left > 0.0; ++layer) {
    float weight = left * clamp((0.99 - outwardness(point, cascades[layer])) * 6.0, 0.0, 1.0);
    if (weight > 0.0) share += weight * look_up(point, lift, cascades[layer], float(layer));
    left -= weight;
  }
  return share + left;
#else
  bool is_near = outwardness(point, cascades[0]) < 0.99;
  float share = look_up(point, lift, is_near ? cascades[0] : cascades[1], is_near ? 0.0 : 1.0);
  return mix(1.0, share, clamp((0.99 - outwardness(point, cascades[1])) * 6.0, 0.0, 1.0));
#endif
}
#endif

void main() {
  vec4 base = color;
#ifdef TEXTURED
  vec4 texel = texture(image, uv);
  base *= vec4(from_srgb(texel.rgb), texel.a);
#endif

  vec3 facing = normal * inversesqrt(max(dot(normal, normal), 1e-12));
#ifdef DETAIL
  // A blade of grass is too thin to have a dark side.
  vec3 face = world_up.xyz;
#else
  // The triangle's own normal on the side of the eye, whatever its winding.
  vec3 face = cross(dFdx(position), dFdy(position));
  face *= inversesqrt(max(dot(face, face), 1e-36));
  if (dot(face, facing) < -0.1) facing = -facing;
#endif

#ifdef CUT_OUT
  if (texel.a < finish.x) discard;
  base.a = color.a;
#endif

  float sunward = dot(facing, to_sun.xyz);
  float sunlight = max(sunward, 0.0) + finish.z * (0.5 - 0.5 * sunward);
#ifdef SHADOWED
  sunlight *= sunlit_share(face);
#endif
  // The side of the sky that holds the sun is brighter, which keeps shapes readable in the shade.
  vec3 shade = mix(bounce_color.rgb, ambient_color.rgb, 0.5 + 0.5 * dot(facing, world_up.xyz)) * (0.9 + 0.14 * sunward);
  vec3 light = shade + sun_color.rgb * sunlight;
  vec3 lit = base.rgb * mix(light, max(light, 1.25), finish.y);

  float range = length(position);
#ifdef SLOPES
  float flatness = dot(face, world_up.xyz);
  if (flatness < world_up.w && flatness > -0.02) {
    float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 14.0));
    lit = mix(lit, vec3(0.9, 0.06, 0.03) * (0.4 + 0.5 * light), 0.5 + 0.25 * stripe);
  }
#endif

  // It starts gently and ends soon, so that what is near stays clear and what is far need not be drawn.
  float depth = range * fog_color.w;
  float clearness = exp2(-0.5 * depth * (1.0 + depth));
  pixel = vec4(to_screen(mix(fog_towards(position / range), lit, clearness)), base.a);
}

#endif
#endif

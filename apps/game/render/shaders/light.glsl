// How a point of a mesh is lit. Either stage can do it.

struct Point {
  vec3 position;
  float fog_density;
  vec3 normal;
  // The normal's part along the up direction.
  float upward;
  // The surface's color in full sun and in full ambient light.
  vec3 sunlit;
  vec3 shaded;
  // How much sunlight comes through from behind.
  float translucence;
  float glow;
  vec3 fog;
  float openness;
  // Where it is in each shadow map, from -1 to 1.
  vec3 in_near_map;
  vec3 in_middle_map;
  vec3 in_far_map;
};

#ifdef SHADOWED

uniform sampler2DArrayShadow shadow_maps;

// 0 in the middle of a map and 1 at its edge.
float outwardness(vec3 place) { return max(max(abs(place.x), abs(place.y)), abs(place.z)); }

float sunlit_share(Point point, vec3 face) {
  const float texel = 1.0 / SHADOW_TEXELS;
#if defined(FINE) && !defined(VERTEX)
  // Pixels change maps at different distances, which hides the seam.
  float edge = 0.99 - 0.1 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  vec4 place = outwardness(point.in_middle_map) < edge ? vec4(point.in_middle_map, 1.0) : vec4(point.in_far_map, 2.0);
#else
  const float edge = 0.99;
  vec4 place = vec4(point.in_far_map, 1.0);
#endif
  if (outwardness(point.in_near_map) < edge) place = vec4(point.in_near_map, 0.0);

  // The surface is lifted just clear of the texels that the filter reads, or it would shade itself in stripes.
  vec3 lift = face * ((face.z < 0.0 ? -texel : texel) * (0.25 + SHADOW_FILTER_REACH * length(face.xy)));
  vec3 spot = place.xyz * vec3(0.5, 0.5, -0.5) + lift * vec3(1.0, 1.0, -1.0 / SHADOW_DEPTH) + 0.5;
#ifdef FINE
  float share = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) share += texture(shadow_maps, vec4(spot.xy + vec2(x, y) * texel, place.w, spot.z));
  }
  share /= 9.0;
#else
  float share = texture(shadow_maps, vec4(spot.xy, place.w, spot.z));
#endif
  return mix(1.0, share, clamp((0.99 - outwardness(point.in_far_map)) * 6.0, 0.0, 1.0));
}

#endif

// `face` is the normal of the triangle, and `side` is -1 where the point's normal is that of the hidden side.
vec3 lit_color(Point point, vec3 face, float side) {
  float shrink = side * inversesqrt(max(dot(point.normal, point.normal), 1e-12));
  float sunward = point.normal.z * shrink;
  float downward = 0.5 - 0.5 * point.upward * shrink;
  float sunlight = max(sunward, 0.0) + point.translucence * (0.5 - 0.5 * sunward);
#ifdef SHADOWED
  sunlight *= sunlit_share(point, face);
#endif
  // The side of the sky that holds the sun is brighter, which keeps shapes readable in the shade. What faces down
  // gets less of the sky, and some of the sun back from the ground.
  float skylight = (1.0 - 0.6 * downward) * (0.9 + 0.14 * sunward);
  return point.shaded * mix(skylight, 1.0, point.glow) + point.sunlit * (sunlight + 0.09 * downward);
}

// The fog starts gently and ends soon, so that what is near stays clear and what is far need not be drawn.
vec3 through_fog(Point point, vec3 color) {
  float range = length(point.position);
  float depth = range * point.fog_density;
  vec3 fog = fog_towards(point.position.z / range, point.fog, point.openness);
  return to_screen(mix(fog, color, exp2(-0.5 * depth * (1.0 + depth))));
}

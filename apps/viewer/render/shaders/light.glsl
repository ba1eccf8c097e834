// Lighting, shadows and fog for a surface point. The vertex and fragment stages both use it.

struct SurfacePoint {
  // The camera-relative position, in fog distances.
  vec3 in_fog;
  vec3 fog;
  float openness;
  // The surface's color in full sun and in full ambient light.
  vec3 sunlit;
  vec3 shaded;
  // The weights of those two on the front and back faces.
  vec2 front;
  vec2 back;
};

// A point's position in each shadow cascade, from -1 to 1.
struct ShadowCoords {
  vec3 near_map;
  vec3 middle_map;
  vec3 far_map;
};

// The normal offset that moves a shadow lookup just clear of the texels that the filter reads. Without it there would
// be shadow acne.
vec3 normal_bias(vec3 normal) {
  float texels = (normal.z < 0.0 ? -1.0 : 1.0) * (0.25 + SHADOW_FILTER_RADIUS * length(normal.xy));
  return normal * vec3(1.0, 1.0, 1.0 / SHADOW_DEPTH) * (texels * 2.0 / SHADOW_TEXELS);
}

#ifdef SHADOWED

uniform sampler2DArrayShadow shadow_maps;

// 0 at the center of a cascade and 1 at its edge.
float edge_distance(vec3 place) { return max(max(abs(place.x), abs(place.y)), abs(place.z)); }

float sun_visibility(ShadowCoords coords, vec3 bias) {
#if defined(HIGH_QUALITY) && !defined(VERTEX)
  // The boundary between cascades is dithered, which hides the seam.
  float edge = 0.99 - 0.1 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  vec4 place = edge_distance(coords.middle_map) < edge ? vec4(coords.middle_map, 1.0) : vec4(coords.far_map, 2.0);
#else
  const float edge = 0.99;
  vec4 place = vec4(coords.far_map, 1.0);
#endif
  if (edge_distance(coords.near_map) < edge) place = vec4(coords.near_map, 0.0);

  vec3 spot = (place.xyz + bias) * vec3(0.5, 0.5, -0.5) + 0.5;
#ifdef HIGH_QUALITY
  float share = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      share += texture(shadow_maps, vec4(spot.xy + vec2(x, y) / SHADOW_TEXELS, place.w, spot.z)) / 9.0;
    }
  }
#else
  float share = texture(shadow_maps, vec4(spot.xy, place.w, spot.z));
#endif
  return max(share, min(edge_distance(coords.far_map) * 6.0 - 4.94, 1.0));
}

#else

float sun_visibility(ShadowCoords coords, vec3 bias) { return 1.0; }

#endif

vec3 lit_color(SurfacePoint point, vec2 side, float sun) {
  return point.sunlit * (side.x * sun) + point.shaded * side.y;
}

// The fog starts gently and ends soon, so that what is near stays clear and what is far need not be drawn.
vec3 apply_fog(SurfacePoint point, vec3 color) {
  float depth = length(point.in_fog);
  vec3 fog = fog_towards(point.in_fog.z / depth, point.fog, point.openness);
  return tone_map(mix(fog, color, exp2(-0.5 * depth * (1.0 + depth))));
}

// One full-screen triangle, behind everything.

VARYING vec3 ray;
// The view ray in the cloud layer's axes.
VARYING vec3 ray_in_clouds;
flat VARYING vec2 drift;
flat VARYING vec4 zenith;
flat VARYING vec4 horizon;
flat VARYING vec3 sun;
flat VARYING vec3 fog;
flat VARYING vec3 cloud_shade;

#ifdef VERTEX

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  ray = view_forward.xyz + corner.x * view_right.xyz + corner.y * view_up.xyz;
  ray_in_clouds = ray * mat3(cloud_across.xyz, cloud_along.xyz, world_up.xyz);
  drift = vec2(cloud_across.w, cloud_along.w);
  zenith = sky_color;
  horizon = horizon_color;
  sun = sun_color.rgb;
  fog = fog_color.rgb;
  cloud_shade = 0.45 * horizon_color.rgb + 0.5 * ambient_color.rgb + 0.1 * sun;
  gl_Position = vec4(corner, 0.0, 1.0);
}

#else

uniform sampler2D image;
out vec4 pixel;

void main() {
  float shrink = inversesqrt(dot(ray, ray));
  float height = max(ray_in_clouds.z * shrink, 0.0);
  float depth = 1.0 - height;
  depth *= depth;
  vec3 color = mix(zenith.rgb, horizon.rgb, depth * depth);

  float openness = zenith.w;
  float from_sun = 1.0 - ray.z * shrink;
  float glow = 0.006 / (from_sun + 0.012) + 4.0 * clamp((0.0006 - from_sun) * 5000.0, 0.0, 1.0);
  color += sun * (glow * openness);

  // The clouds lie on a shallow dome. Red is how much they cover, and green how brightly they are lit.
  vec2 cloud = textureLod(image, ray_in_clouds.xy * (0.17 * shrink / (height + 0.22)) + drift, 0.0).rg;
  float cover = smoothstep(0.0, 1.0, cloud.r) * openness * min(height * 5.0, 0.92);
  color = mix(color, cloud_shade + sun * (0.6 * cloud.g), cover);

  color = mix(fog_towards(ray.z * shrink, fog, openness), color, smoothstep(0.0, horizon.w, height));
  pixel = vec4(tone_map(color), 1.0);
}

#endif

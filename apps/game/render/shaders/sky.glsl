// One triangle over the whole picture, behind everything.

#ifdef VERTEX

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  ray = view_forward.xyz + corner.x * view_right.xyz + corner.y * view_up.xyz;
  gl_Position = vec4(corner, 0.0, 1.0);
}

#else

uniform sampler2D image;
in vec3 ray;
out vec4 pixel;

void main() {
  vec3 direction = normalize(ray);
  float height = max(dot(direction, world_up.xyz), 0.0);
  float depth = 1.0 - height;
  depth *= depth;
  vec3 color = mix(sky_color.rgb, horizon_color.rgb, depth * depth);

  float openness = sky_color.w;
  float from_sun = 1.0 - dot(direction, to_sun.xyz);
  float glow = 0.006 / (from_sun + 0.012) + 4.0 * clamp((0.0006 - from_sun) * 5000.0, 0.0, 1.0);
  color += sun_color.rgb * (glow * openness);

  // The clouds lie on a shallow dome. Red is how much they cover, and green how brightly they are lit.
  vec2 place = vec2(dot(direction, cloud_across.xyz), dot(direction, cloud_along.xyz)) * (0.17 / (height + 0.22));
  vec2 cloud = textureLod(image, place + vec2(cloud_across.w, cloud_along.w), 0.0).rg;
  vec3 cloud_color = 0.45 * horizon_color.rgb + 0.5 * ambient_color.rgb + sun_color.rgb * (0.1 + 0.6 * cloud.g);
  color = mix(color, cloud_color, smoothstep(0.0, 1.0, cloud.r) * openness * min(height * 5.0, 0.92));

  color = mix(fog_towards(direction), color, smoothstep(0.0, horizon_color.w, height));
  pixel = vec4(to_screen(color), 1.0);
}

#endif

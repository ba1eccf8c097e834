// Lines arrive as quads that are already in clip space.

#ifdef VERTEX

layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 corner_color;
flat out vec4 color;

void main() {
  color = vec4(tone_map(corner_color.rgb), corner_color.a);
  gl_Position = corner;
}

#else

flat in vec4 color;
out vec4 pixel;

void main() {
  clip_to_slice();
  pixel = color;
}

#endif

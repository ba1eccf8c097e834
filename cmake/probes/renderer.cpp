// Built and run when configuring, to see that the renderer's libraries are usable. It needs no display or driver.

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stb_image_write.h>

int main() {
  const unsigned char pixel = 0;
  const auto discard = [](void* /*context*/, void* /*data*/, int /*size*/) {};
  const bool has_stb = stbi_write_png_to_func(discard, nullptr, 1, 1, 1, &pixel, 1) != 0;
  const bool has_epoxy = epoxy_extension_in_string("GL_ARB_sync", "GL_ARB_sync");
  return has_stb && has_epoxy ? 0 : 1;
}

#include "viewer/render/programs.hpp"

#include <array>
#include <utility>

#include "io/text.hpp"

namespace surefoot::viewer::render {
namespace {

#include "shader_texts.inc"

std::string source_of(unsigned features, GLenum stage) {
  constexpr std::array<std::pair<unsigned, const char*>, 12> names{{{feature::depth_only, "DEPTH_ONLY"},
                                                                    {feature::textured, "TEXTURED"},
                                                                    {feature::cut_out, "CUT_OUT"},
                                                                    {feature::shadowed, "SHADOWED"},
                                                                    {feature::high_quality, "HIGH_QUALITY"},
                                                                    {feature::detail, "DETAIL"},
                                                                    {feature::slopes, "SLOPES"},
                                                                    {feature::lit_by_vertex, "LIT_BY_VERTEX"},
                                                                    {feature::fogged_by_vertex, "FOGGED_BY_VERTEX"},
                                                                    {feature::peeling, "PEELING"},
                                                                    {feature::near_end, "NEAR_END"},
                                                                    {feature::far_end, "FAR_END"}}};
  const QualityPreset& preset = (features & feature::high_quality) != 0 ? high_preset : low_preset;
  std::string text = "#version 330 core\n";
  text += "#define SHADOW_DEPTH float(" + std::to_string(shadow_depth) + ")\n";
  text += "#define SHADOW_TEXELS float(" + std::to_string(preset.shadow_texels) + ")\n";
  text += "#define SHADOW_FILTER_RADIUS " + io::format_number(preset.shadow_filter_radius) + "\n";
  if (stage == GL_VERTEX_SHADER) text += "#define VERTEX\n";
  for (const auto& [bit, name] : names) {
    if ((features & bit) != 0) text.append("#define ").append(name).append("\n");
  }
  text += common_glsl;
  if (features == feature::sky) return text + sky_glsl;
  if ((features & feature::line) != 0) return text + line_glsl;
  return text + light_glsl + surface_glsl;
}

std::optional<Error> link_program(GLuint program, unsigned features) {
  std::string logs;
  std::array<char, 1024> log{};
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = attach_shader(program, stage, source_of(features, stage).c_str());
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    logs += log.data();
  }
  glLinkProgram(program);
  GLint is_linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked != 0) return std::nullopt;
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  return Error{"the graphics driver refused a shader: " + logs + log.data()};
}

}  // namespace

const ShaderProgram& ShaderCache::use(unsigned features) {
  const auto [entry, is_new] = programs_.try_emplace(features);
  ShaderProgram& program = entry->second;
  const GLuint name = program.handle.name();
  if (!is_new) {
    glUseProgram(name);
    return program;
  }
  if (auto error = link_program(name, features); error && !error_) error_ = std::move(error);
  glUseProgram(name);
  if (const GLuint block = glGetUniformBlockIndex(name, "Frame"); block != GL_INVALID_INDEX) {
    glUniformBlockBinding(name, block, 0);
  }
  glUniform1i(glGetUniformLocation(name, "image"), image_unit);
  glUniform1i(glGetUniformLocation(name, "shadow_maps"), shadow_unit);
  glUniform1i(glGetUniformLocation(name, "near_end"), near_end_unit);
  glUniform1i(glGetUniformLocation(name, "far_end"), far_end_unit);
  program.material_color = glGetUniformLocation(name, "material_color");
  program.sway = glGetUniformLocation(name, "sway");
  program.material_params = glGetUniformLocation(name, "material_params");
  return program;
}

void ShaderCache::set_uniforms(const FrameUniforms& uniforms) const {
  glBindBuffer(GL_UNIFORM_BUFFER, uniforms_.name());
  glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_.name());
}

}  // namespace surefoot::viewer::render

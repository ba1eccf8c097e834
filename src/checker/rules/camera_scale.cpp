#include <cmath>

#include "checker/format.hpp"
#include "checker/rule.hpp"
#include "level/characters.hpp"

namespace surefoot::checker {
namespace {

/// The body's height as a fraction of the screen's. It may exceed 1, since an over-the-shoulder view crops the legs.
constexpr double least_share = 0.1;
constexpr double greatest_share = 2.5;

double screen_share(const CameraSettings& camera, double height) {
  const double half_view = camera.field_of_view / 2;
  return height / (2 * camera.distance * sin_degrees(half_view) / cos_degrees(half_view));
}

std::string percent(double share) { return format_brief(share < 0.01 ? 100 * share : std::round(100 * share)) + '%'; }

void check_cameras(CheckContext& context, Findings& findings) {
  for (const LevelCharacter& character : level::characters_of(context.level())) {
    const double height = settings_of(character).height;
    const CameraSettings camera = camera_settings_of(character);
    // A distance of 0 is a first-person camera.
    if (camera.distance == 0) continue;
    const double share = screen_share(camera, height);
    if (share >= least_share && share <= greatest_share) continue;
    const double usual = screen_share(CameraSettings::for_height(height), height);
    Finding& finding = findings.emplace_back(context.new_finding(character));
    finding.cause = "It is " + format_brief(height) + " tall, and a camera " + format_length(camera.distance, height) +
                    " behind it shows it at about " + percent(share) + " of the screen's height, where " +
                    percent(usual) + " is usual.";
    finding.remedy = R"(Set the camera's "distance" nearer to )" + format_brief(camera.distance * share / usual) + '.';
  }
}

}  // namespace

const RuleDefinition camera_scale_rule{
    .info = {"camera_scale", "a camera that shows the body far too small or too large"}, .on_level = check_cameras};

}  // namespace surefoot::checker

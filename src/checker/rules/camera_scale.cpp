#include <cmath>
#include <utility>

#include "checker/rule.hpp"
#include "checker/words.hpp"

namespace surefoot::checker {
namespace {

/// Shares of the screen's height. A view over the shoulder cuts off the legs, so the body may be more than all of it.
constexpr double least_share = 0.1;
constexpr double greatest_share = 2.5;

double screen_share(const CameraSettings& camera, double height) {
  const double half_view = camera.field_of_view / 2;
  return height / (2 * camera.distance * sin_degrees(half_view) / cos_degrees(half_view));
}

std::string percent(double share) { return rounded(share < 0.01 ? 100 * share : std::round(100 * share)) + '%'; }

void check_cameras(Subject& subject, Findings& findings) {
  for (const LevelCharacter& character : subject.characters()) {
    const double height = settings_of(character).height;
    const CameraSettings camera = camera_settings_of(character);
    // A boom of no length is a view in the first person.
    if (camera.distance == 0) continue;
    const double share = screen_share(camera, height);
    if (share >= least_share && share <= greatest_share) continue;
    const double usual = screen_share(CameraSettings::for_height(height), height);
    Finding finding = subject.about(character);
    finding.cause = "It is " + rounded(height) + " tall, and a camera " + length_words(camera.distance, height) +
                    " behind it shows it at about " + percent(share) + " of the screen's height, where " +
                    percent(usual) + " is usual.";
    finding.remedy = R"(Set the camera's "distance" nearer to )" + rounded(camera.distance * share / usual) + '.';
    findings.push_back(std::move(finding));
  }
}

}  // namespace

const Rule camera_scale_rule{.about = {"camera_scale", "a camera that shows the body far too small or too large"},
                             .of_level = check_cameras};

}  // namespace surefoot::checker

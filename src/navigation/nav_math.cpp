#include "navigation/nav_math.hpp"

#include "collision/rays.hpp"

namespace surefoot::navigation {

double distance_to_lower_body(const CharacterState& body, const Vec3& point) {
  return length(point - closest_on_segment(point, body.position, body.position + body.up * (body.height / 2)));
}

}  // namespace surefoot::navigation

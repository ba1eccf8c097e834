#pragma once

#include "editor/tools/workshop.hpp"

namespace surefoot::editor {

/// Moves the view as the hand asks.
class Navigation {
 public:
  /// `may_start` is false while the left button is a tool's.
  void follow(Workshop& shop, const Hand& before, const Hand& hand, double seconds, bool may_start);
  /// Whether a button that steers is down.
  [[nodiscard]] bool is_steering() const { return button_ != nullptr; }

 private:
  void start(const Workshop& shop, const Hand& before, const Hand& hand);
  void steer(View& view, const Pixel& way, bool pans);

  bool Hand::*button_ = nullptr;
  /// What was under the pointer when the button went down.
  Vec3 anchor_;
};

void zoom(Workshop& shop, const Pixel& pixel, double notches);
/// Keeps the direction of the view.
void frame(Workshop& shop, const Bounds& bounds);
/// From so many heights of the hero away. It turns no further from the present heading than it must to see the place.
void look_from_open_side(Workshop& shop, const Vec3& place, double bodies);

}  // namespace surefoot::editor

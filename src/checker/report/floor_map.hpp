#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "surefoot/survey.hpp"

// Indexes the places where the player has stood, for drawing the level from above one storey at a time.

namespace surefoot::checker {

/// The part of the level that an image shows. In `frame`, X runs right from its corner, Z down and Y towards the
/// viewer.
struct MapViewport {
  Frame frame;
  /// A pixel's width in world units.
  double pixel = 1;
  int columns = 1;
  int rows = 1;
};

/// The magnification of a close-up.
inline constexpr int close_up_zoom = 8;

/// A magnified viewport on the densest cluster of places, such as a town on a plain. Empty if there is no cluster, or
/// if a body of this height is large enough to see already. The places are in world space.
[[nodiscard]] std::optional<MapViewport> close_up_of(const MapViewport& viewport, std::span<const SurveyPlace> places,
                                                     double height);

/// The cut heights at which a point is visible: from its own height up to that of the storey above it.
struct VisibleRange {
  double low = 0;
  double high = infinity;

  [[nodiscard]] bool contains(double cut_height) const {
    return cut_height >= low && (cut_height < high || high == infinity);
  }
};

class FloorMap {
 public:
  /// The places are in the viewport's frame. `height` is the player's, and `width` that of the widest character.
  FloorMap(const MapViewport& viewport, std::vector<SurveyPlace> places, double height, double width);

  [[nodiscard]] const std::vector<SurveyPlace>& places() const { return places_; }

  /// Replaces `found` with the places up to `cut_height` whose footprint covers a point, from the lowest up.
  void gather(const Vec3& point, double cut_height, std::vector<const SurveyPlace*>& found) const;

  [[nodiscard]] std::size_t cell_of(const Vec3& point) const;
  /// For each cell, the height of its highest place under the cut. An empty cell copies the nearest one that has a
  /// place.
  [[nodiscard]] std::vector<double> floors_under(double cut_height) const;

  [[nodiscard]] VisibleRange visible_range(const Vec3& point) const;

  /// The heights at which to cut the level, so that a floor hidden in one view is visible in another. They start at
  /// infinity and descend. Each `required` point gets a view, as long as there are views to spare.
  [[nodiscard]] std::vector<double> cut_heights(std::span<const Vec3> required) const;

 private:
  [[nodiscard]] std::span<const std::uint32_t> places_in(std::size_t cell) const;
  /// A place's footprint is a square with rounded corners. These give the square's half width and the margin around it.
  [[nodiscard]] double core_of(const SurveyPlace& place) const;
  [[nodiscard]] double margin_of(const SurveyPlace& place) const;
  template <class Visit>
  void for_cells_of(const SurveyPlace& place, const Visit& visit) const;

  double pixel_ = 1;
  double height_ = 1;
  double width_ = 1;
  double cell_ = 1;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  /// From the lowest up.
  std::vector<SurveyPlace> places_;
  /// The indices of the places that overlap each cell, cell after cell, and the offset at which each cell starts.
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace surefoot::checker

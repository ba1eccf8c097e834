#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "surefoot/survey.hpp"

// The places that a player has stood on, arranged for drawing from above.

namespace surefoot::checker {

/// A rectangle of pixels. In `frame`, X runs right from its corner, Z down and Y towards the viewer.
struct MapViewport {
  Frame frame;
  /// A pixel's width.
  double pixel = 1;
  int columns = 1;
  int rows = 1;
};

/// How many times finer a close-up is.
inline constexpr int close_up_zoom = 8;

/// A finer sheet for where the places crowd, as a town does on a plain, if a body would be lost in the sheet's pixels.
/// The places are in the world's axes.
[[nodiscard]] std::optional<MapViewport> close_up_of(const MapViewport& viewport, std::span<const SurveyPlace> places,
                                                     double height);

/// The heights from which a place is seen: from its own up to that of the storey over it.
struct VisibleRange {
  double low = 0;
  double high = infinity;

  [[nodiscard]] bool holds(double cut_height) const {
    return cut_height >= low && (cut_height < high || high == infinity);
  }
};

class FloorMap {
 public:
  /// The places are in the sheet's frame. `width` is that of the widest body.
  FloorMap(const MapViewport& viewport, std::vector<SurveyPlace> places, double height, double width);

  [[nodiscard]] const std::vector<SurveyPlace>& places() const { return places_; }

  /// Replaces `found` with the places no higher than `cut_height` that stand for the ground over or under a point, from
  /// the lowest up.
  void gather(const Vec3& point, double cut_height, std::vector<const SurveyPlace*>& found) const;

  [[nodiscard]] std::size_t cell_of(const Vec3& point) const;
  /// For each cell, the height of its highest place under the ceiling, or of that of the nearest cell that has one.
  [[nodiscard]] std::vector<double> floors_under(double cut_height) const;

  [[nodiscard]] VisibleRange visible_range(const Vec3& point) const;

  /// Heights at which to cut the level so that what one storey hides is seen in another view. The first is infinite,
  /// and the rest fall. Each of the `required` gets a view while there is room for one.
  [[nodiscard]] std::vector<double> cut_heights(std::span<const Vec3> required) const;

 private:
  [[nodiscard]] std::span<const std::uint32_t> places_in(std::size_t cell) const;
  /// A place stands for a square, of which this is half the width, and for all within its margin of that.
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
  /// Those that reach into each cell, cell after cell, and where each cell's begin.
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace surefoot::checker

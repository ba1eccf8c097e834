#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "surefoot/survey.hpp"

// The places that a player has stood on, arranged for drawing from above.

namespace surefoot::cli {

/// A rectangle of pixels. In `frame`, X runs right from its corner, Z down and Y towards the viewer.
struct Sheet {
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
[[nodiscard]] std::optional<Sheet> close_up_of(const Sheet& sheet, std::span<const SurveyPlace> places, double height);

/// The heights from which a place is seen: from its own up to that of the storey over it.
struct Exposure {
  double low = 0;
  double high = infinity;

  [[nodiscard]] bool holds(double ceiling) const { return ceiling >= low && (ceiling < high || high == infinity); }
};

class GroundGrid {
 public:
  /// The places are in the sheet's frame. `width` is that of the widest body.
  GroundGrid(const Sheet& sheet, std::vector<SurveyPlace> places, double height, double width);

  [[nodiscard]] const std::vector<SurveyPlace>& places() const { return places_; }

  /// Replaces `found` with the places no higher than `ceiling` that stand for the ground over or under a point, from
  /// the lowest up.
  void gather(const Vec3& point, double ceiling, std::vector<const SurveyPlace*>& found) const;

  [[nodiscard]] std::size_t cell_of(const Vec3& point) const;
  /// For each cell, the height of its highest place under the ceiling, or of that of the nearest cell that has one.
  [[nodiscard]] std::vector<double> floors_under(double ceiling) const;

  [[nodiscard]] Exposure exposure_of(const Vec3& point) const;

  /// Heights at which to cut the level so that what one storey hides is seen in another view. The first is infinite,
  /// and the rest fall. Each of the `musts` gets a view while there is room for one.
  [[nodiscard]] std::vector<double> ceilings(std::span<const Vec3> musts) const;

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

}  // namespace surefoot::cli

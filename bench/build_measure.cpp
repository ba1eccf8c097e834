#include "bench/build_measure.hpp"

#include <cmath>

namespace surefoot::bench {
namespace {

/// A small mesh is built again and again until a round has lasted this many microseconds.
constexpr double shortest_round = 20'000;

class BuildTrial final : public Trial {
 public:
  BuildTrial(Setup setup, std::shared_ptr<const Subject> subject, Clock clock, Per per)
      : setup_(std::move(setup)), subject_(std::move(subject)), clock_(clock), per_(per) {}

  [[nodiscard]] Result<Built> build() const { return setup_.build(subject_->scene.solids.front(), clock_); }

  void play_round() override {
    for (const double end = microseconds_ + shortest_round; microseconds_ < end; ++builds_) {
      const Built built = build().value();
      microseconds_ += built.microseconds;
      bytes_ = static_cast<double>(built.bytes);
    }
  }

  [[nodiscard]] Figures figures() const override {
    const auto& list = std::get<scenes::TriangleList>(subject_->scene.solids.front().shape);
    const auto triangles = static_cast<double>(list.triangles.size());
    const double divisor = per_ == Per::build ? 1 : triangles * std::log2(triangles);
    return {{microseconds_ / builds_ / divisor}, {{"bytes/triangle", bytes_ / triangles, "memory"}}};
  }

 private:
  Setup setup_;
  std::shared_ptr<const Subject> subject_;
  Clock clock_;
  Per per_;
  double microseconds_ = 0;
  double builds_ = 0;
  double bytes_ = 0;
};

}  // namespace

Result<std::unique_ptr<Trial>> build_trial(const Setup& setup, std::shared_ptr<const Subject> subject, Clock clock,
                                           Per per) {
  auto trial = std::make_unique<BuildTrial>(setup, std::move(subject), clock, per);
  // The first build is the warm-up, and shows whether the library takes the triangles.
  if (const Result<Built> built = trial->build(); !built) return built.error();
  return {std::move(trial)};
}

}  // namespace surefoot::bench

#include "bench/query_measure.hpp"

#include <algorithm>
#include <array>

#include "scenes/random.hpp"

namespace surefoot::bench {
namespace {

/// Peers round the edges of boxes and stop their searches early, which changes a few grazing hits.
constexpr double query_leeway = 0.01;

struct QueryPattern {
  double length;
  /// Above the feet.
  double height;
  /// Degrees above the level. Long queries that went every way would mostly find the sky or the nearest ground.
  double lowest;
  double highest;
  std::size_t per_round;
};

/// In the order of `QueryKind`.
constexpr std::array<QueryPattern, 3> query_patterns{
    {{0.1, 0.9, -90, 90, 4096}, {10, 0.9, -20, 20, 1024}, {50, 1.6, -20, 10, 16384}}};

class QueryTrial final : public Trial {
 public:
  QueryTrial(std::unique_ptr<Stage> stage, const Course& course, QueryKind kind, const CharacterSettings& body,
             Clock clock)
      : stage_(std::move(stage)),
        places_(course.spawns),
        kind_(kind),
        body_(body),
        pattern_(query_patterns.at(static_cast<std::size_t>(kind))),
        clock_(clock) {}

  void play_round() override {
    // The other libraries have had the caches since the last round.
    draw(pattern_.per_round / 2);
    ask();
    draw(pattern_.per_round);
    microseconds_ += microseconds_for(clock_, [&] { ask(); });
    for (const double fraction : fractions_) {
      ++asked_;
      if (fraction != no_hit) ++hits_;
      distance_ += std::min(fraction, 1.0) * pattern_.length;
    }
  }

  [[nodiscard]] Figures figures() const override {
    return {{microseconds_ / asked_},
            {{"free m", distance_ / asked_, "distance", query_leeway},
             {"hits %", 100 * hits_ / asked_, "hits", query_leeway}}};
  }

 private:
  void draw(std::size_t count) {
    queries_.resize(count);
    fractions_.resize(count);
    for (Query& query : queries_) {
      const Vec3& feet = places_[random_.below(static_cast<int>(places_.size()))];
      const double heading = random_.between(0, 360);
      const double pitch = random_.between(pattern_.lowest, pattern_.highest);
      const double level = cos_degrees(pitch);
      const Vec3 direction{level * cos_degrees(heading), sin_degrees(pitch), level * sin_degrees(heading)};
      query = {feet + Vec3{0, pattern_.height, 0}, direction * pattern_.length};
    }
  }

  void ask() {
    if (kind_ == QueryKind::ray) {
      stage_->cast_rays(queries_, fractions_);
    } else {
      stage_->cast_bodies(body_, queries_, fractions_);
    }
  }

  std::unique_ptr<Stage> stage_;
  std::vector<Vec3> places_;
  QueryKind kind_;
  CharacterSettings body_;
  QueryPattern pattern_;
  Clock clock_;
  scenes::Random random_{3};
  std::vector<Query> queries_;
  std::vector<double> fractions_;
  double microseconds_ = 0;
  double asked_ = 0;
  double hits_ = 0;
  double distance_ = 0;
};

}  // namespace

std::unique_ptr<Trial> query_trial(std::unique_ptr<Stage> stage, const Course& course, QueryKind kind,
                                   const CharacterSettings& body, Clock clock) {
  return std::make_unique<QueryTrial>(std::move(stage), course, kind, body, clock);
}

}  // namespace surefoot::bench

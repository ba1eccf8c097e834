#pragma once

#include <span>
#include <string>
#include <vector>

#include "scenes/scene.hpp"

namespace surefoot::bench {

/// A scene to measure, under the name that its figures get.
struct Subject {
  std::string name;
  scenes::Scene scene;
};

/// The generated scenes, then each model under its file's name less the ending. If `only` names any, just those.
[[nodiscard]] Result<std::vector<Subject>> choose_subjects(std::span<const std::string> model_files,
                                                           std::span<const std::string> only);

}  // namespace surefoot::bench

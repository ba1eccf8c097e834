#pragma once

#include "import/gltf/accessors.hpp"
#include "import/material_table.hpp"

namespace surefoot::import {

/// What the parts of the glTF importer share while they read one file.
struct GltfContext {
  const ImportOptions& options;
  const GltfDocument document;
  const ImportLimits& limits = options.limits;
  const JsonField root = document.root();
  ByteBudget budget{limits};
  Buffers buffers{document, options, budget};
  Accessors accessors{root, buffers, budget};
  MaterialTable material_table;
};

}  // namespace surefoot::import

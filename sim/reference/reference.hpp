// Describes the models and keys of a catalogue, for people and for editors.
#pragma once

#include <string>

#include <coinsim/sim/reference/catalogue.hpp>

namespace coinsim {

/// Every model, with its summary.
std::string list_models(const Catalogue& catalogue);

/// The keys of a model or a section, or one key. An unknown name is an InputError.
std::string describe(const Catalogue& catalogue, const std::string& name);

/// The text of docs/reference.md.
std::string reference_page(const Catalogue& catalogue);

/// A JSON Schema (draft 7) for study files.
Json study_schema(const Catalogue& catalogue);

}  // namespace coinsim

#include "console.hpp"
#include "json/json_writer.hpp"
#include "names.hpp"
#include "subcommands.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

JsonOut describe(const Material& material) {
    JsonOut colours;
    for (const Colour colour : material.colours) colours.push_back(colour_text(colour));
    return {{"name", material.name},
            {"category", material.category},
            {"state", state_names.of(material.state)},
            {"description", material.description},
            {"density", material.density},
            {"tags", material.tags},
            {"colours", colours}};
}

}  // namespace

void list_materials(const Catalogue& materials, bool json) {
    if (json) {
        JsonOut list = JsonOut::array();
        for (const Material& material : materials) list.push_back(describe(material));
        print_line(list.dump(2));
        return;
    }
    for (const Material& material : materials) {
        print_line(fmt::format("{:<22} {:<7} {:>7g} kg/m³  {}", material.name, state_names.of(material.state),
                               material.density, printable(material.description)));
    }
}

}  // namespace scree

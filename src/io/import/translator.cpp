#include "translator.hpp"

#include "messages.hpp"
#include "names.hpp"

namespace scree {
namespace {

// The limit is far more than a game has with all its mods. It bounds the time that made-up names can take.
constexpr std::size_t most_elements = 16'384;

template <class Find>
Match& remembered(std::map<std::string, Match, std::less<>>& matches, std::string_view key, Find find) {
    if (const auto known = matches.find(key); known != matches.end()) return known->second;
    if (matches.size() == most_elements)
        throw Error(fmt::format("more than {} different elements", most_elements));
    return matches.emplace(key, find()).first->second;
}

// Returns what the pattern's * stands for, if the name fits.
std::optional<std::string_view> stem_of(std::string_view name, std::string_view pattern) {
    const std::size_t fixed = pattern.size() - 1;
    if (pattern.ends_with('*') && name.starts_with(pattern.substr(0, fixed))) return name.substr(fixed);
    if (pattern.starts_with('*') && name.ends_with(pattern.substr(1)))
        return name.substr(0, name.size() - fixed);
    return std::nullopt;
}

// Says how an element of that kind differs from a material in that state, if it does.
std::optional<std::string> change_of_state(ElementKind kind, State here) {
    const auto unless = [&](State there) -> std::optional<std::string> {
        if (there == here) return std::nullopt;
        return fmt::format("a {} there, and a {} here", state_names.of(there), state_names.of(here));
    };
    switch (kind) {
        case ElementKind::Solid: return unless(State::Solid);
        case ElementKind::Powder: return unless(State::Powder);
        case ElementKind::Liquid: return unless(State::Liquid);
        case ElementKind::Gas: return unless(State::Gas);
        case ElementKind::Packed:
            if (here == State::Solid) return "falls there unless it is held up, and stays put here";
            return fmt::format("stands in sheer walls there, and is a {} here", state_names.of(here));
        default: return std::nullopt;
    }
}

}  // namespace

Match& Translator::element(std::string_view identifier) {
    return remembered(elements_, identifier, [&] {
        std::optional<Match> match = by_name(identifier);
        if (!match) match = by_pattern(identifier);
        return match ? *match : as_unknown(identifier);
    });
}

Match& Translator::unknown(std::string_view identifier) {
    return remembered(unknowns_, identifier, [&] { return as_unknown(identifier); });
}

Match& Translator::melt(const Match& solid, const Match& any_melt) {
    return remembered(melts_, solid.label, [&] {
        const std::optional<ListedSubstance> melted = in_state(solid.substance, State::Liquid);
        const bool is_fair = melted && (!solid.is_stand_in || melted->id == any_melt.substance.id);
        return Match{"molten " + solid.label, melted.value_or(any_melt.substance), !is_fair};
    });
}

Match& Translator::idle(Match& part) {
    if (part.listed == nullptr || part.listed->idle.empty()) return part;
    return remembered(idlers_, part.label, [&] {
        return Match{part.label, materials_.substance_of(part.listed->idle), true, part.listed};
    });
}

ImportReport Translator::report(std::vector<std::string> notes) const {
    ImportReport report{mapping_.game, std::move(notes), {}, {}};
    for (const Matches* matches : {&elements_, &melts_, &idlers_, &unknowns_}) {
        for (const auto& [key, match] : *matches) {
            if (match.cells == 0) continue;
            if (match.is_stand_in)
                report.stand_ins.push_back({match.label, materials_[match.substance.id].name, match.cells});
            for (const std::string& how : usual_differences(match))
                report.differences.push_back({match.label, how, match.cells});
            for (const auto& [how, cells] : match.differences)
                report.differences.push_back({match.label, how, cells});
        }
    }
    std::ranges::stable_sort(report.stand_ins, std::greater(), &StandIn::cells);
    std::ranges::stable_sort(report.differences, std::greater(), &Difference::cells);
    return report;
}

std::vector<std::string> Translator::usual_differences(const Match& match) const {
    std::vector<std::string> all;
    if (match.is_namesake) all.emplace_back("matched by its name alone, so it may act otherwise here");
    if (match.listed == nullptr || !match.listed->actor.empty()) return all;
    if (const auto change = change_of_state(match.listed->kind, materials_[match.substance.id].state))
        all.push_back(*change);
    if (!match.listed->differs.empty()) all.push_back(match.listed->differs);
    return all;
}

std::optional<Match> Translator::by_name(std::string_view identifier) const {
    if (const auto found = mapping_.elements.find(identifier); found != mapping_.elements.end()) {
        const Element& element = found->second;
        const std::string label =
            element.name.empty() ? found->first : fmt::format("{} ({})", identifier, element.name);
        if (!element.actor.empty()) return Match{label, {}, false, &element};
        // A player's namesake is no counterpart.
        if (materials_.has(element.material()) && !materials_.find_built_in(element.material()))
            return as_unknown(identifier);
        return Match{label, materials_.substance_of(element.material()), element.is.empty(), &element};
    }
    if (!mapping_.namesakes || !materials_.has(identifier) || materials_.id_of(identifier) == empty_id)
        return std::nullopt;
    return Match{printable(identifier), materials_.substance_of(identifier), false, nullptr, true};
}

std::optional<Match> Translator::by_pattern(std::string_view identifier) const {
    for (const Element& pattern : mapping_.patterns) {
        const std::optional<std::string_view> stem = stem_of(identifier, pattern.name);
        if (!stem) continue;
        const ListedSubstance otherwise = materials_.substance_of(pattern.like);
        const std::optional<Match> base = by_name(*stem);
        const std::optional<ListedSubstance> form =
            base ? in_state(base->substance, materials_[otherwise.id].state) : std::nullopt;
        // A form is true only if it turns back into what it was: frozen steam is plain ice here.
        const bool is_fair =
            form && !base->is_stand_in &&
            (form->of == base->substance.id || materials_[form->id].category == generated_shelf);
        return Match{printable(identifier), form.value_or(otherwise), !is_fair};
    }
    return std::nullopt;
}

Match Translator::as_unknown(std::string_view identifier) const {
    return {"unknown " + in_quotes(identifier), materials_.substance_of(mapping_.unknown)};
}

std::optional<ListedSubstance> Translator::in_state(ListedSubstance substance, State state) const {
    const Material& material = materials_[substance.id];
    std::vector<ListedSubstance> forms{substance};
    if (material.remembers && substance.of != 0) {
        forms.push_back({substance.of});
    } else {
        if (material.heated) forms.push_back(materials_.heated_form(substance.id));
        if (material.cooled) forms.push_back(materials_.substance_of(material.cooled->into));
    }
    if (!material.crushed.empty()) forms.push_back(materials_.substance_of(material.crushed));
    const auto found =
        std::ranges::find(forms, state, [&](ListedSubstance form) { return materials_[form.id].state; });
    return found == forms.end() ? std::nullopt : std::optional(*found);
}

}  // namespace scree
